//! Turns fingers, computer keys and MIDI bytes into commands, and remembers enough to end every note.
//!
//! `notes` knows which notes are down and which the pedals hold. `channels` knows every other setting that MIDI has.
//! `messages` and `system_exclusive` read MIDI's bytes, and change those two.

mod channels;
mod controllers;
mod drums;
mod messages;
mod notes;
mod system_exclusive;

use sproing_core::Command;

use self::channels::{ALL_CHANNELS, CHANNELS, Channels};
pub use self::drums::DrumNotes;
use self::drums::Drums;
pub use self::notes::Holder;
use self::notes::{Notes, Pedal, Press};

/// How many of a file's ports get channels of their own. An engine has 256 channels, and the first 16 are the live
/// player's.
pub const FILE_PORTS: u8 = 15;

/// Everything that a player is doing: which notes are down and by what, the pedals, the wheels and the MPE zones.
///
/// Its methods queue [`Command`]s, which [`Performer::commands`] hands over. A note ends only when the last thing
/// that holds it lets go. The default performer is the live player, all of whose devices share sixteen channels.
#[derive(Default)]
pub struct Performer {
    /// The engine's number for MIDI's first channel.
    first_channel: u8,
    notes: Notes,
    channels: Channels,
    drums: Drums,
    /// The channels and notes that have had key pressure since their controllers were last reset.
    pressed_on: Vec<(u8, u8)>,
    /// The port that last set a bend range or a zone.
    configured_by: Option<u32>,
    commands: Vec<Command>,
}

impl Performer {
    /// Plays one port of a MIDI file, counted from 0, on sixteen channels that neither the live player nor any other of
    /// the [`FILE_PORTS`] has. Channel 10 starts as drums. Drum notes are left out, unless it `plays_drums`.
    pub fn for_file(port: usize, plays_drums: bool) -> Self {
        let first_channel = CHANNELS * (1 + (port % usize::from(FILE_PORTS)) as u8);
        Self { first_channel, drums: Drums::of_file(plays_drums), ..Self::default() }
    }

    /// Takes the commands that have built up.
    pub fn commands(&mut self) -> Vec<Command> {
        let mut commands = std::mem::take(&mut self.commands);
        for channel in commands.iter_mut().filter_map(Command::channel_mut) {
            *channel += self.first_channel;
        }
        commands
    }

    /// The notes whose keys are down.
    pub fn pressed(&self) -> impl Iterator<Item = u8> + '_ {
        self.notes.pressed()
    }

    /// The notes so far that came on a channel for drums.
    pub fn drum_notes(&self) -> DrumNotes {
        self.drums.notes
    }

    /// Puts a finger or computer key on a note, leaving any other that it held.
    pub fn press(&mut self, holder: Holder, note: u8, velocity: f32) {
        let press = Press { holder, channel: 0, key: note, note };
        if !self.notes.is_down(press) {
            self.lift(|other| other == holder);
            self.strike(press, velocity);
        }
    }

    /// Lifts every press of the chosen holders.
    pub fn lift(&mut self, is_chosen: impl Fn(Holder) -> bool) {
        self.lift_presses(|press| is_chosen(press.holder));
    }

    /// Ends every note, pedal or no pedal. Pedals and wheels stay where the player has them.
    pub fn end_all_notes(&mut self) {
        self.lift(|_| true);
        self.notes.end_sustained(&mut self.commands);
    }

    /// Repeats where every wheel and fader stands, for an engine that has not heard.
    pub fn restate_controllers(&mut self) {
        for channel in ALL_CHANNELS {
            self.commands.extend(self.channels.settings(channel));
            self.commands.push(Command::ResetControllers { channel });
            self.commands.extend(self.channels.moved_controllers(&Channels::default(), channel));
        }
    }

    /// Undoes all that a port has done: its notes, pedals, wheels, faders, tunings and zones.
    pub fn unplug(&mut self, port: u32) {
        self.lift(|holder| holder == Holder::Midi(port));
        let was_configured = self.configured_by.take_if(|other| *other == port).is_some();
        self.change_channels(|channels| {
            if was_configured {
                channels.forget_zones_and_ranges();
            }
            channels.reset_those_set_by(port);
        });
        for channel in ALL_CHANNELS {
            self.lift_pedals(port, channel);
        }
        self.drums.forget_port(port);
    }

    fn strike(&mut self, press: Press, velocity: f32) {
        self.notes.strike(press, velocity, &self.channels, &mut self.commands);
    }

    fn lift_presses(&mut self, is_chosen: impl Fn(&Press) -> bool) {
        self.notes.lift(is_chosen, &self.channels, &mut self.commands);
    }

    fn set_pedal(&mut self, pedal: Pedal, port: u32, channel: u8, is_down: bool) {
        self.notes.set_pedal(pedal, port, channel, is_down, &self.channels);
        self.notes.end_unpedalled(&self.channels, &mut self.commands);
    }

    fn lift_pedals(&mut self, port: u32, channel: u8) {
        for pedal in [Pedal::Sustain, Pedal::Sostenuto, Pedal::Soft] {
            self.set_pedal(pedal, port, channel, false);
        }
    }

    /// Makes a change, and tells the engine of each setting that it moves. One change can move many, in an MPE zone.
    fn change_channels(&mut self, change: impl FnOnce(&mut Channels)) {
        let before = self.channels.clone();
        change(&mut self.channels);
        for channel in ALL_CHANNELS {
            for (old, new) in before.settings(channel).into_iter().zip(self.channels.settings(channel)) {
                if old != new {
                    self.commands.push(new);
                }
            }
            self.commands.extend(self.channels.moved_controllers(&before, channel));
        }
    }
}

/// What puts every channel that a file can use back as it starts.
pub(crate) fn file_channel_resets() -> impl Iterator<Item = Command> {
    (CHANNELS..=u8::MAX).flat_map(|channel| {
        [
            Command::Bend { channel, semitones: 0.0 },
            Command::Pressure { channel, note: None, amount: 0.0 },
            Command::Mix { channel, gain: 1.0, pan: 0.0 },
            Command::ResetControllers { channel },
        ]
    })
}
