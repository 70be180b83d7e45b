//! MIDI and key presses, by the commands that they give.

use sproing_core::Command::{self, Bend, Mute, NoteOff, NoteOn, Pressure, Sustain};
use sproing_host::{Holder, Performer};

/// Sends the messages from one port, and returns what the last of them caused.
fn play(performer: &mut Performer, messages: &[&[u8]]) -> Vec<Command> {
    messages.iter().fold(Vec::new(), |_, message| {
        performer.midi(0, message);
        performer.commands()
    })
}

fn after(messages: &[&[u8]]) -> Vec<Command> {
    play(&mut Performer::default(), messages)
}

const C4: &[u8] = &[0x90, 60, 127];
const C4_UP: &[u8] = &[0x80, 60, 0];
const PEDAL: &[u8] = &[0xB0, 64, 64];
const PEDAL_UP: &[u8] = &[0xB0, 64, 63];
const OFF: Command = NoteOff { channel: 0, note: 60 };

#[test]
fn both_forms_of_note_off_work_on_every_channel() {
    for channel in 0..16 {
        let on = [0x90 | channel, 60, 127];
        assert_eq!(after(&[&on]), [NoteOn { channel, note: 60, velocity: 1.0 }]);
        for off in [[0x90 | channel, 60, 0], [0x80 | channel, 60, 127]] {
            assert_eq!(after(&[&on, &off]), [NoteOff { channel, note: 60 }]);
            assert_eq!(after(&[&off]), []);
        }
    }
}

#[test]
fn clock_unknown_and_broken_messages_do_nothing() {
    let noise: [&[u8]; 9] = [
        &[],
        &[0xF8],
        &[0xFE],
        &[0xF1, 3],
        &[0xC0, 5],
        &[0x90],
        &[0x90, 60],
        &[0x90, 200, 1],
        &[60, 100, 100],
    ];
    for message in noise {
        assert_eq!(after(&[C4, message]), []);
    }
}

#[test]
fn the_pedal_holds_its_own_channel_and_spares_held_keys() {
    assert_eq!(after(&[C4, PEDAL, C4_UP]), [Sustain { channel: 0, note: 60 }]);
    assert_eq!(after(&[C4, PEDAL, C4_UP, PEDAL_UP]), [OFF]);
    assert_eq!(after(&[C4, &[0xB1, 64, 127], C4_UP]), [OFF]);
    assert_eq!(after(&[C4, PEDAL, C4_UP, C4]), [NoteOn { channel: 0, note: 60, velocity: 1.0 }]);
    assert_eq!(after(&[C4, PEDAL, C4_UP, C4, PEDAL_UP]), []);
}

#[test]
fn channel_mode_messages() {
    let (sound_off, reset, notes_off): (&[u8], &[u8], &[u8]) =
        (&[0xB0, 120, 0], &[0xB0, 121, 0], &[0xB0, 123, 0]);
    assert_eq!(after(&[C4, notes_off]), [OFF]);
    assert!(!after(&[C4, PEDAL, notes_off]).contains(&OFF));
    assert_eq!(after(&[C4, PEDAL, notes_off, PEDAL_UP]), [OFF]);
    let commands = after(&[C4, PEDAL, &[0xE0, 0, 0], C4_UP, reset]);
    assert!(commands.contains(&OFF) && commands.contains(&Bend { channel: 0, semitones: 0.0 }));
    assert_eq!(after(&[C4, &[0xA0, 60, 99], reset]), [Pressure { channel: 0, note: Some(60), amount: 0.0 }]);
    assert_eq!(after(&[C4, PEDAL, sound_off]), [Mute { channel: 0 }]);
}

#[test]
fn the_wheel_spans_two_semitones_or_what_rpn_0_says() {
    for (low, high, semitones) in [(0, 0, -2.0), (0, 64, 0.0), (127, 127, 2.0)] {
        assert_eq!(after(&[&[0xE3, low, high]]), [Bend { channel: 3, semitones }]);
    }
    let range: [&[u8]; 4] = [&[0xB3, 101, 0], &[0xB3, 100, 0], &[0xB3, 6, 12], &[0xB3, 38, 50]];
    let mut performer = Performer::default();
    play(&mut performer, &range);
    assert_eq!(play(&mut performer, &[&[0xE3, 0, 0]]), [Bend { channel: 3, semitones: -12.5 }]);
    assert_eq!(play(&mut performer, &[&[0xE4, 0, 0]]), [Bend { channel: 4, semitones: -2.0 }]);
    assert_eq!(play(&mut performer, &[&[0xB3, 99, 1], &[0xB3, 6, 3]]), [], "that value was for an NRPN");
}

#[test]
fn an_mpe_zone_bends_by_48_and_obeys_its_manager() {
    let mut performer = Performer::default();
    play(&mut performer, &[&[0xB0, 101, 0], &[0xB0, 100, 6], &[0xB0, 6, 3]]);
    assert_eq!(play(&mut performer, &[&[0xE2, 0, 32]]), [Bend { channel: 2, semitones: -24.0 }]);
    let commands = play(&mut performer, &[&[0xE0, 127, 127]]);
    assert!(commands.len() == 4 && commands.contains(&Bend { channel: 2, semitones: -22.0 }));
    assert_eq!(play(&mut performer, &[&[0xD2, 127]]), [Pressure { channel: 2, note: None, amount: 1.0 }]);
    assert_eq!(
        play(&mut performer, &[&[0x92, 60, 9], PEDAL, &[0x82, 60, 0]]),
        [Sustain { channel: 2, note: 60 }]
    );
}

#[test]
fn a_note_held_twice_ends_with_its_last_holder() {
    let mut performer = Performer::default();
    performer.press(Holder::Key(0), 60, 0.5);
    performer.press(Holder::Pointer(4), 60, 0.5);
    assert_eq!(play(&mut performer, &[C4, C4_UP]), []);
    performer.lift(|source| source == Holder::Key(0));
    assert_eq!(performer.commands(), []);
    performer.lift(|source| source == Holder::Pointer(4));
    assert_eq!(performer.commands(), [OFF]);
}

#[test]
fn a_sliding_finger_ends_one_note_and_strikes_the_next_once() {
    let mut performer = Performer::default();
    for note in [60, 60, 62, 62] {
        performer.press(Holder::Pointer(1), note, 0.5);
    }
    let on = |note| NoteOn { channel: 0, note, velocity: 0.5 };
    assert_eq!(performer.commands(), [on(60), OFF, on(62)]);
}

#[test]
fn unplugging_undoes_that_port_only() {
    let mut performer = Performer::default();
    performer.midi(1, &[0x91, 72, 100]);
    play(&mut performer, &[C4, PEDAL, &[0xE0, 0, 0]]);
    performer.unplug(0);
    let commands = performer.commands();
    assert!(commands.contains(&OFF) && commands.contains(&Bend { channel: 0, semitones: 0.0 }));
    assert_eq!(performer.pressed().collect::<Vec<_>>(), [72]);
}

#[test]
fn an_unplugged_mpe_controller_takes_its_zone_with_it() {
    let mut performer = Performer::default();
    play(&mut performer, &[&[0xB0, 101, 0], &[0xB0, 100, 6], &[0xB0, 6, 15]]);
    performer.unplug(0);
    performer.commands();
    assert_eq!(play(&mut performer, &[&[0xE1, 0, 0]]), [Bend { channel: 1, semitones: -2.0 }]);
}

#[test]
fn the_sostenuto_pedal_holds_only_what_was_down_when_it_was_pressed() {
    let (down, deeper, up): (&[u8], &[u8], &[u8]) = (&[0xB0, 66, 100], &[0xB0, 66, 127], &[0xB0, 66, 0]);
    assert_eq!(after(&[C4, down, C4_UP]), [Sustain { channel: 0, note: 60 }]);
    assert_eq!(after(&[C4, down, C4_UP, up]), [OFF]);
    assert_eq!(after(&[down, C4, deeper, C4_UP]), [OFF]);
    assert_eq!(after(&[C4, down, PEDAL, C4_UP, PEDAL_UP]), []);
    assert_eq!(after(&[C4, down, C4_UP, &[0xB0, 121, 0]]), [OFF]);
}

#[test]
fn the_soft_pedal_softens_new_notes_while_it_is_down() {
    let velocity = |messages: &[&[u8]]| match after(messages)[..] {
        [NoteOn { velocity, .. }] => velocity,
        ref other => panic!("{other:?}"),
    };
    assert!((0.5..0.8).contains(&velocity(&[&[0xB0, 67, 127], C4])));
    assert_eq!(velocity(&[&[0xB0, 67, 127], &[0xB0, 67, 0], C4]), 1.0);
    assert_eq!(velocity(&[&[0xB1, 67, 127], C4]), 1.0);
}

#[test]
fn a_note_is_released_at_the_tuning_at_which_it_began() {
    let mut performer = Performer::default();
    let tuned = play(&mut performer, &[&[0xB0, 101, 0], &[0xB0, 100, 2], &[0xB0, 6, 76], C4]);
    assert_eq!(tuned, [NoteOn { channel: 0, note: 72, velocity: 1.0 }]);
    assert_eq!(play(&mut performer, &[&[0xB0, 6, 64], C4_UP]), [NoteOff { channel: 0, note: 72 }]);
}

#[test]
fn a_managers_pressure_volume_and_reset_reach_its_members() {
    let mut performer = Performer::default();
    play(&mut performer, &[&[0xB0, 101, 0], &[0xB0, 100, 6], &[0xB0, 6, 2]]);
    let pressed = |channel, amount| Pressure { channel, note: None, amount };
    assert_eq!(play(&mut performer, &[&[0xD0, 127]]), [0, 1, 2].map(|channel| pressed(channel, 1.0)));
    let quarter = |channel| Command::Mix { channel, gain: 0.25, pan: 0.0 };
    assert_eq!(play(&mut performer, &[&[0xB0, 7, 50]]), [0, 1, 2].map(quarter));
    let reset = play(&mut performer, &[&[0xE2, 0, 0], &[0xD1, 100], &[0xB0, 121, 0]]);
    assert!(reset.contains(&Bend { channel: 2, semitones: 0.0 }) && reset.contains(&pressed(1, 0.0)));
}

#[test]
fn an_unplugged_device_leaves_no_silence_behind() {
    let mut performer = Performer::default();
    assert_eq!(play(&mut performer, &[&[0xB0, 7, 0], &[0xB0, 0, 127], C4]), [], "a drum has no pitch");
    performer.unplug(0);
    assert_eq!(performer.commands(), [Command::Mix { channel: 0, gain: 1.0, pan: 0.0 }]);
    assert_eq!(play(&mut performer, &[C4]).len(), 1);
}

#[test]
fn a_controller_is_passed_on_as_its_distance_from_rest() {
    let moved = |number, offset| Command::Controller { channel: 3, number, offset };
    assert_eq!(after(&[&[0xB3, 1, 127]]), [moved(1, 1.0)]);
    assert_eq!(after(&[&[0xB3, 2, 0]]), [moved(2, -1.0)]);
    assert_eq!(after(&[&[0xB3, 74, 0]]), [moved(74, -1.0)]);
    assert_eq!(after(&[&[0xB3, 74, 127], &[0xB3, 74, 64]]), [moved(74, 0.0)]);
    assert!(after(&[&[0xB3, 11, 0]]).contains(&moved(11, -1.0)));

    // A reset puts the wheel back, and spares the brightness.
    let reset = after(&[&[0xB3, 1, 127], &[0xB3, 74, 127], &[0xB3, 121, 0]]);
    assert!(reset.contains(&moved(1, 0.0)) && !reset.contains(&moved(74, 0.0)), "{reset:?}");
}

#[test]
fn under_mpe_brightness_is_each_notes_own_and_the_managers_wheel_reaches_all() {
    let mut performer = Performer::default();
    play(&mut performer, &[&[0xB0, 101, 0], &[0xB0, 100, 6], &[0xB0, 6, 3]]);
    let moved = |channel, number| Command::Controller { channel, number, offset: 1.0 };
    assert_eq!(play(&mut performer, &[&[0xB2, 74, 127]]), [moved(2, 74)]);
    assert_eq!(play(&mut performer, &[&[0xB0, 1, 127]]), [0, 1, 2, 3].map(|channel| moved(channel, 1)));
}
