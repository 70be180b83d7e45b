//! Which channels are for drums. On those a note's number names a drum and not a pitch, so the note is left out.

use super::channels::CHANNELS;

/// Channel 10, as people count.
const USUAL_DRUM_CHANNEL: u8 = 9;
const GM2_DRUM_BANK: u8 = 120;
const GM2_MELODY_BANK: u8 = 121;
const XG_EFFECTS_KIT_BANK: u8 = 126;
const XG_DRUM_BANK: u8 = 127;

/// Notes that came on channels for drums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrumNotes {
    /// How many there were.
    pub count: usize,
    /// A bit for each channel that had any.
    channels: u16,
}

impl DrumNotes {
    /// The channels that they came on, numbered from 1 as people count.
    pub fn channels(self) -> impl Iterator<Item = u8> {
        (1..=CHANNELS).filter(move |channel| self.channels >> (channel - 1) & 1 == 1)
    }

    /// These and some more.
    pub fn and(self, more: Self) -> Self {
        Self { count: self.count + more.count, channels: self.channels | more.channels }
    }
}

/// The standard that the latest reset asked for. They disagree on what a bank's number means.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Standard {
    #[default]
    GeneralMidi,
    RolandGs,
    YamahaXg,
}

#[derive(Clone, Copy)]
struct Declaration {
    is_drums: bool,
    port: u32,
}

#[derive(Default)]
pub struct Drums {
    /// Whether channel 10 is for drums until something says otherwise. A live keyboard may be set to any channel, so
    /// this holds only in files.
    has_usual_channel: bool,
    /// Whether drum notes are played all the same.
    are_played: bool,
    standard: Standard,
    declared: [Option<Declaration>; CHANNELS as usize],
    pub notes: DrumNotes,
}

impl Drums {
    pub fn of_file(are_played: bool) -> Self {
        Self { has_usual_channel: true, are_played, ..Self::default() }
    }

    pub fn reset(&mut self, standard: Standard) {
        self.standard = standard;
        self.declared = Default::default();
    }

    pub fn declare(&mut self, port: u32, channel: u8, is_drums: bool) {
        self.declared[usize::from(channel)] = Some(Declaration { is_drums, port });
    }

    pub fn select_bank(&mut self, port: u32, channel: u8, bank: u8) {
        let is_drums = match (self.standard, bank) {
            // In GS a bank only varies a sound. Its bank 127 is that of an older synthesizer's melodic sounds.
            (Standard::RolandGs, _) => return,
            (_, GM2_DRUM_BANK | XG_EFFECTS_KIT_BANK | XG_DRUM_BANK) => true,
            (Standard::YamahaXg, _) | (_, GM2_MELODY_BANK) => false,
            // Many files select bank 0 on every channel, and still mean drums on channel 10.
            _ => self.is_usual_channel(channel),
        };
        self.declare(port, channel, is_drums);
    }

    fn is_usual_channel(&self, channel: u8) -> bool {
        self.has_usual_channel && channel == USUAL_DRUM_CHANNEL
    }

    pub fn forget_port(&mut self, port: u32) {
        for declaration in &mut self.declared {
            declaration.take_if(|declaration| declaration.port == port);
        }
    }

    /// Counts a note if it is a drum's, and says whether to leave it out.
    pub fn leaves_out_note(&mut self, channel: u8) -> bool {
        let is_drums = match self.declared[usize::from(channel)] {
            Some(declaration) => declaration.is_drums,
            None => self.is_usual_channel(channel),
        };
        if is_drums {
            self.notes = self.notes.and(DrumNotes { count: 1, channels: 1 << channel });
        }
        is_drums && !self.are_played
    }
}
