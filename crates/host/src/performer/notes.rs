//! Which notes are down, and which the pedals hold.

use sproing_core::Command;

use super::channels::Channels;

/// The soft pedal scales the velocity of new notes by this, which makes them both quieter and duller.
const SOFT_PEDAL_VELOCITY: f32 = 0.65;

/// What holds a note down. Fingers and computer keys play on the first channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Holder {
    /// A finger, a pen or the mouse, by its pointer's id.
    Pointer(i32),
    /// A key of the computer's keyboard, by any number that tells it from the others.
    Key(u8),
    /// A MIDI device, by the number of its port.
    Midi(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Press {
    pub holder: Holder,
    pub channel: u8,
    /// The number that the player sent, and will send again to release it.
    pub key: u8,
    /// The note that sounds: the key, moved by the coarse tuning that held when it went down.
    pub note: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pedal {
    Sustain,
    /// Holds only the notes whose keys were down as it was pressed.
    Sostenuto,
    Soft,
}

struct PressedPedal {
    pedal: Pedal,
    port: u32,
    channel: u8,
    /// The channels and notes that were down as it was pressed.
    caught: Vec<(u8, u8)>,
}

#[derive(Default)]
pub struct Notes {
    presses: Vec<Press>,
    /// Channels and notes that only a pedal holds.
    sustained: Vec<(u8, u8)>,
    pedals: Vec<PressedPedal>,
}

impl Notes {
    pub fn pressed(&self) -> impl Iterator<Item = u8> + '_ {
        self.presses.iter().map(|press| press.note)
    }

    pub fn presses(&self) -> &[Press] {
        &self.presses
    }

    pub fn is_down(&self, press: Press) -> bool {
        self.presses.contains(&press)
    }

    pub fn strike(&mut self, press: Press, velocity: f32, channels: &Channels, commands: &mut Vec<Command>) {
        if !self.is_down(press) {
            self.presses.push(press);
        }
        let Press { channel, note, .. } = press;
        self.sustained.retain(|&held| held != (channel, note));
        let is_soft = self.pedals_over(channel, channels).any(|down| down.pedal == Pedal::Soft);
        let velocity = if is_soft { velocity * SOFT_PEDAL_VELOCITY } else { velocity };
        commands.push(Command::NoteOn { channel, note, velocity });
    }

    pub fn lift(
        &mut self,
        is_chosen: impl Fn(&Press) -> bool,
        channels: &Channels,
        commands: &mut Vec<Command>,
    ) {
        while let Some(index) = self.presses.iter().position(&is_chosen) {
            let Press { channel, note, .. } = self.presses.remove(index);
            if self.presses.iter().any(|other| other.channel == channel && other.note == note) {
                continue;
            }
            if self.is_pedalled(channel, note, channels) {
                self.sustained.push((channel, note));
                commands.push(Command::Sustain { channel, note });
            } else {
                commands.push(Command::NoteOff { channel, note });
            }
        }
    }

    /// Forgets a channel's notes, which the engine has been told to stop.
    pub fn forget_channel(&mut self, channel: u8) {
        self.presses.retain(|press| press.channel != channel);
        self.sustained.retain(|&(other, _)| other != channel);
    }

    /// A pedal that moves while it is down stays as it was, so that a sostenuto catches no later notes.
    pub fn set_pedal(&mut self, pedal: Pedal, port: u32, channel: u8, is_down: bool, channels: &Channels) {
        let is_this = |down: &PressedPedal| (down.pedal, down.port, down.channel) == (pedal, port, channel);
        if !is_down {
            self.pedals.retain(|down| !is_this(down));
        } else if !self.pedals.iter().any(is_this) {
            let under_it = self.presses.iter().filter(|press| channels.governs(channel, press.channel));
            let caught = under_it.map(|press| (press.channel, press.note)).collect();
            self.pedals.push(PressedPedal { pedal, port, channel, caught });
        }
    }

    pub fn end_unpedalled(&mut self, channels: &Channels, commands: &mut Vec<Command>) {
        for (channel, note) in std::mem::take(&mut self.sustained) {
            if self.is_pedalled(channel, note, channels) {
                self.sustained.push((channel, note));
            } else {
                commands.push(Command::NoteOff { channel, note });
            }
        }
    }

    pub fn end_sustained(&mut self, commands: &mut Vec<Command>) {
        for (channel, note) in self.sustained.drain(..) {
            commands.push(Command::NoteOff { channel, note });
        }
        for down in &mut self.pedals {
            down.caught.clear();
        }
    }

    fn pedals_over(&self, channel: u8, channels: &Channels) -> impl Iterator<Item = &PressedPedal> {
        self.pedals.iter().filter(move |down| channels.governs(down.channel, channel))
    }

    fn is_pedalled(&self, channel: u8, note: u8, channels: &Channels) -> bool {
        self.pedals_over(channel, channels).any(|down| match down.pedal {
            Pedal::Sustain => true,
            Pedal::Sostenuto => down.caught.contains(&(channel, note)),
            Pedal::Soft => false,
        })
    }
}
