//! WAV files of whole-number samples.
//!
//! The writer is our own because `hound` 3.5 labels every channel with a loudspeaker, so that the fourth is taken for
//! a subwoofer's and lost in a downmix, and leaves out the byte that pads odd data. The tests read our files with it.

use std::io::{self, Seek, Write};

/// The bits in a sample, where nobody has chosen otherwise.
pub const USUAL_BITS: u16 = 24;
/// A WAV states its size in 32 bits. This leaves room for the header.
const MOST_BYTES: u64 = u32::MAX as u64 - 100;

const PLAIN_FORMAT: u16 = 1;
const EXTENSIBLE_FORMAT: u16 = 0xFFFE;
/// The bytes that the extensible format adds to the plain one, after the two that hold this number.
const EXTENSION_BYTES: u16 = 22;
/// The GUID that stands for whole-number samples.
const PCM_GUID: [u8; 16] = [1, 0, 0, 0, 0, 0, 0x10, 0, 0x80, 0, 0, 0xAA, 0, 0x38, 0x9B, 0x71];
const FRONT_LEFT_AND_RIGHT: u32 = 0b11;
/// Further channels are microphones, and belong to no loudspeaker.
const NO_SPEAKERS: u32 = 0;

/// The sound would not fit in a WAV.
#[derive(Debug, thiserror::Error)]
#[error("a WAV file holds 4 GB, which is {minutes} minutes of this sound")]
pub struct TooLong {
    /// The whole minutes that would.
    pub minutes: u64,
}

/// How sound is laid out in a WAV.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Samples in each frame.
    pub channels: usize,
    /// Frames in each second.
    pub rate: u32,
    /// Bits in each sample: 16 or 24.
    pub bits: u16,
}

impl Format {
    /// Checks that this many frames fit in a WAV, so that a caller can refuse before it renders them.
    pub fn check_length(self, frames: u64) -> Result<(), TooLong> {
        let most_frames = MOST_BYTES / u64::from(self.frame_bytes());
        if frames > most_frames {
            return Err(TooLong { minutes: most_frames / u64::from(self.rate) / 60 });
        }
        Ok(())
    }

    fn frame_bytes(self) -> u16 {
        self.channels as u16 * self.bits / 8
    }

    /// The body of the `fmt ` chunk.
    fn description(self) -> Vec<u8> {
        let is_plain = self.channels <= 2 && self.bits <= 16;
        let mut bytes = Vec::new();
        bytes.extend(if is_plain { PLAIN_FORMAT } else { EXTENSIBLE_FORMAT }.to_le_bytes());
        bytes.extend((self.channels as u16).to_le_bytes());
        bytes.extend(self.rate.to_le_bytes());
        bytes.extend((self.rate * u32::from(self.frame_bytes())).to_le_bytes());
        bytes.extend(self.frame_bytes().to_le_bytes());
        bytes.extend(self.bits.to_le_bytes());
        if !is_plain {
            bytes.extend(EXTENSION_BYTES.to_le_bytes());
            bytes.extend(self.bits.to_le_bytes());
            bytes.extend(if self.channels == 2 { FRONT_LEFT_AND_RIGHT } else { NO_SPEAKERS }.to_le_bytes());
            bytes.extend(PCM_GUID);
        }
        bytes
    }
}

/// What goes round a WAV's samples.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Wrapping {
    /// It goes before them, and states their length.
    pub header: Vec<u8>,
    /// It goes after them, and makes their length even.
    pub padding: Vec<u8>,
}

/// Encodes a WAV a piece at a time.
pub struct Stream {
    format: Format,
    sample_bytes: u32,
}

impl Stream {
    /// A stream with no samples yet.
    pub fn new(format: Format) -> Self {
        Self { format, sample_bytes: 0 }
    }

    /// The bytes of these frames. Samples beyond full scale stop there, and do not wrap.
    pub fn piece(&mut self, interleaved: &[f32]) -> Vec<u8> {
        let full_scale: i32 = 1 << (self.format.bits - 1);
        let width = usize::from(self.format.bits / 8);
        let mut bytes = Vec::with_capacity(interleaved.len() * width);
        for sample in interleaved {
            let whole = (sample * full_scale as f32).round() as i32;
            bytes.extend(&whole.clamp(-full_scale, full_scale - 1).to_le_bytes()[..width]);
        }
        self.sample_bytes += bytes.len() as u32;
        bytes
    }

    /// What goes round the pieces so far.
    pub fn wrapping(&self) -> Wrapping {
        let padding = vec![0; self.sample_bytes as usize % 2];
        let description = self.format.description();
        let chunks = [
            &b"WAVEfmt "[..],
            &(description.len() as u32).to_le_bytes(),
            &description,
            b"data",
            &self.sample_bytes.to_le_bytes(),
        ]
        .concat();
        let riff_bytes = (chunks.len() + padding.len()) as u32 + self.sample_bytes;
        Wrapping { header: [&b"RIFF"[..], &riff_bytes.to_le_bytes(), &chunks].concat(), padding }
    }
}

/// Writes a WAV to a file as its samples arrive.
pub struct Writer<W> {
    file: W,
    stream: Stream,
}

impl<W: Write + Seek> Writer<W> {
    /// Writes a header whose lengths are still to be filled in.
    pub fn new(mut file: W, format: Format) -> io::Result<Self> {
        let stream = Stream::new(format);
        file.write_all(&stream.wrapping().header)?;
        Ok(Self { file, stream })
    }

    /// Appends frames.
    pub fn write(&mut self, interleaved: &[f32]) -> io::Result<()> {
        self.file.write_all(&self.stream.piece(interleaved))
    }

    /// Goes back to fill in the header's lengths.
    pub fn finish(mut self) -> io::Result<()> {
        let Wrapping { header, padding } = self.stream.wrapping();
        self.file.write_all(&padding)?;
        self.file.rewind()?;
        self.file.write_all(&header)?;
        self.file.flush()
    }
}
