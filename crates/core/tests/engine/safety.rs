use sproing_core::{Command, Engine, Mass, Patch, compile, presets};
use sproing_test_audio::decibels;

use crate::rig::{ACROSS, RATE, Rig, all_stored, chain, mallet, one_mass, stored, string};

fn random_command(random: &mut fastrand::Rng) -> Command {
    let (channel, note) = (random.u8(..2), random.u8(..128));
    match random.u8(..20) {
        0..8 => Command::NoteOn { channel, note, velocity: random.f32() },
        8..10 => Command::NoteOff { channel, note },
        10..12 => Command::Bend { channel, semitones: 96.0 * (random.f32() - 0.5) },
        12 => Command::Pressure { channel, note: None, amount: random.f32() },
        13 | 14 => Command::Strike { velocity: 1.0 },
        15 => Command::Hold { mass: 1, displacement: [(); 3].map(|()| 0.01 * (random.f32() - 0.5)) },
        16 | 17 => Command::LetGo { mass: 1 },
        18 => Command::SlowMotion { speed: if random.bool() { 1.0 } else { 0.005 } },
        _ => [Command::Silence, Command::Mute { channel }][random.usize(..2)],
    }
}

#[test]
fn a_flurry_of_commands_stays_under_the_ceiling_without_the_guard() {
    for (seed, patch) in (0..).zip(all_stored().into_iter().chain(presets::all())) {
        for rate in [16_000.0, 48_000.0] {
            let (mut random, mut rig) = (fastrand::Rng::with_seed(seed), Rig::at(&patch, rate));
            for _ in 0..400 {
                rig.send(random_command(&mut random)).run(0.01 * random.f64());
            }
            assert!((-12.0..=-1.0).contains(&decibels(rig.left().peak().max(rig.channel(1).peak()))));
            assert_eq!(rig.snapshot().runaways, 0, "{} at {rate}", patch.name);
        }
    }
}

#[test]
fn the_size_of_a_block_changes_nothing() {
    // One patch for each kernel: lanes and solo, chain, folded.
    for patch in [stored("drum"), stored("pipe"), string(70)] {
        check_block_sizes(patch);
    }
}

fn check_block_sizes(mut patch: Patch) {
    let voices = if patch.masses.len() > 64 { 1 } else { 4 };
    // Loud enough to bring in the limiter.
    patch.mics.iter_mut().for_each(|mic| mic.gain *= if voices == 1 { 60.0 } else { 1.0 });
    let program = compile(&patch).unwrap();
    patch.damping *= 20.0;
    let damped = compile(&patch).unwrap();
    let render = |block: usize| {
        let (mut random, mut engine) = (fastrand::Rng::with_seed(5), Engine::new(&program, RATE, voices));
        let mut samples = Vec::new();
        for event in 0..120 {
            engine.apply(random_command(&mut random));
            if event % 25 == 10 {
                assert!(engine.retune(if event % 2 == 0 { &damped } else { &program }));
            }
            let start = samples.len();
            samples.resize(start + 2 * if event % 20 == 19 { 50_000 } else { random.usize(1..700) }, 0.0);
            samples[start..].chunks_mut(2 * block).for_each(|block| engine.render(block));
        }
        samples
    };
    let expected = render(128);
    assert!(expected.iter().any(|sample| sample.abs() > 0.1));
    for block in [1, 64, 441, 2048] {
        assert!(render(block) == expected, "blocks of {block} differ");
    }
}

#[test]
fn playing_allocates_nothing() {
    for (patch, voices) in [(stored("harp"), 6), (stored("pipe"), 4), (string(70), 1)] {
        check_allocations(&patch, voices);
    }
}

fn check_allocations(patch: &Patch, voices: usize) {
    let program = compile(patch).unwrap();
    let mut engine = Engine::new(&program, RATE, voices);
    let mut snapshot = engine.blank_snapshot();
    let mut random = fastrand::Rng::with_seed(2);
    let commands: Vec<_> = (0..300).map(|_| random_command(&mut random)).collect();
    let shape = vec![[1e-4; 3]; patch.masses.len()];

    let counted = allocation_counter::measure(|| {
        for (index, &command) in commands.iter().enumerate() {
            engine.apply(command);
            // Without a glide, a row of masses stays in its own kernel.
            assert!(index < 150 || engine.retune(&program));
            engine.render(&mut [0.0; 256]);
            engine.report_load(0.1);
            // Seldom enough that the tape overflows.
            if index % 100 == 99 {
                engine.snapshot(&mut snapshot);
                engine.release_from(&shape);
            }
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_spent_voice_is_exactly_zero_and_asleep() {
    let mut rig = Rig::new(&one_mass());
    assert!(rig.strike().run(2.0).engine.is_ringing());
    assert!(!rig.run(1.5).engine.is_ringing());
    assert_eq!(rig.run(0.1).left().between(3.5, 3.6).peak(), 0.0);
    let voice = &rig.snapshot().voices[0];
    assert_eq!((voice.energy, &voice.poses[..]), (0.0, &[[0.0; 3]; 2][..]));
}

#[test]
fn a_mass_dropped_exactly_on_its_anchor_is_harmless() {
    let mut slack = one_mass();
    slack.full_scale = Some(2.0);
    let mut taut = chain(&[0.001], 3821.5, 0.75, ACROSS);
    (taut.damping, taut.full_scale) = (3.0, Some(2.0));
    for (patch, onto) in [(slack, [-1.0, 0.0, 0.0]), (taut, [-0.8, -0.6, 0.0])] {
        let mut rig = Rig::new(&patch);
        assert!(decibels(rig.pluck(1, onto).run(8.0).left().peak()) <= -1.0);
        assert_eq!(rig.snapshot().runaways, 0);
        assert!(!rig.engine.is_ringing());
    }
}

#[test]
fn violent_plucks_of_a_string_die_away_at_the_largest_step() {
    let mut patch = string(16);
    patch.full_scale = Some(20.0);
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..12 {
        // Note 76 is just short of needing a second substep.
        let mut rig = Rig::new(&patch);
        rig.note(76, 0.1).pluck(random.u32(1..17), [(); 3].map(|()| 12.0 * (random.f32() - 0.5))).run(0.1);
        let early = rig.snapshot().voices[0].energy;
        let late = rig.run(0.5).snapshot();
        assert!(late.runaways == 0 && late.voices[0].energy < early / 10.0);
    }
}

#[test]
fn well_timed_strikes_cannot_build_up_without_limit() {
    let mut patch = one_mass();
    patch.damping = 0.0;
    let single = Rig::new(&patch).strike().run(0.1).left().peak();
    let mut rig = Rig::new(&patch);
    for _ in 0..60 {
        rig.strike().run(2.0 / 220.0);
    }
    assert!((1.5..2.1).contains(&(rig.left().peak() / single)));
}

#[test]
fn the_guard_resets_one_voice_and_the_next_note_sounds() {
    let mut patch = string(1);
    patch.full_scale = Some(0.08);
    let mut rig = Rig::new(&patch);
    rig.note(50, 1.0).note(69, 1.0).pluck(1, [1e6, -1e6, 1e6]).run(0.3);
    let snapshot = rig.snapshot();
    assert!(snapshot.runaways > 0 && !snapshot.voices[0].ringing && snapshot.voices[1].ringing);
    let take = rig.release(69).run(3.0).note(57, 0.5).run(0.5).left();
    assert!(decibels(take.peak()) <= -1.0);
    assert!((take.between(3.35, 3.8).pitch_hz() - 220.0).abs() < 0.5);
}

#[test]
fn commands_that_are_not_numbers_are_ignored() {
    let expected = Rig::new(&one_mass()).note(60, 1.0).run(0.1).left();
    let mut rig = Rig::new(&one_mass());
    rig.note(60, 1.0).note(64, f32::NAN).pluck(1, [f32::NAN; 3]).pluck(99, [1.0; 3]);
    rig.send(Command::Bend { channel: 0, semitones: f32::INFINITY })
        .send(Command::SlowMotion { speed: f32::NAN });
    assert_eq!(rig.run(0.1).left(), expected);
}

#[test]
fn the_limiter_turns_an_overload_down_without_distorting_it() {
    let mut patch = one_mass();
    (patch.damping, patch.full_scale) = (0.0, Some(0.002));
    let take = Rig::new(&patch).note(21, 1.0).run(2.0).left();
    assert!((-1.1..=-1.0).contains(&decibels(take.peak())));
    assert_eq!(take.between(1.0, 2.0).partials(80.0).len(), 1);
}

#[test]
fn a_held_mass_and_a_drifting_body_leave_no_offset() {
    let mut held = Rig::new(&one_mass());
    held.strike().send(Command::Hold { mass: 1, displacement: [0.05, 0.0, 0.0] });
    let mut loose = one_mass();
    loose.masses[0] = Mass::free("wall", [0.0; 3], 0.001);
    (mallet(&mut loose).impulse, loose.full_scale) = (Some(0.001), Some(0.01));
    let mut drifting = Rig::new(&loose);
    drifting.strike();
    for mut rig in [held, drifting] {
        assert!(rig.run(2.0).left().between(1.0, 2.0).mean().abs() < 0.001);
        assert_eq!(rig.snapshot().runaways, 0);
    }
}

#[test]
fn a_voice_sleeps_where_a_moved_anchor_leaves_it() {
    let mut rig = Rig::new(&one_mass());
    assert!(!rig.pluck(0, [0.03, 0.0, 0.0]).run(5.0).engine.is_ringing());
    assert!((rig.snapshot().voices[0].poses[1][0] - 0.03).abs() < 1e-4);
    assert_eq!(rig.send(Command::Silence).snapshot().voices[0].poses, [[0.0; 3]; 2]);
}
