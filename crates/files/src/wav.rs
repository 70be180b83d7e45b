//! WAV files of whole-number samples.

use std::cell::RefCell;
use std::io::{self, Seek, SeekFrom, Write};
use std::mem;
use std::rc::Rc;

use hound::{SampleFormat, WavSpec, WavWriter};

/// The bits in a sample, where nobody has chosen otherwise.
pub const USUAL_BITS: u16 = 24;
/// A WAV states its size in 32 bits. This leaves room for the header.
const MOST_BYTES: u64 = u32::MAX as u64 - 100;

/// Why a WAV cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum WavError {
    /// The sound would not fit.
    #[error("a WAV file holds 4 GB, which is {minutes} minutes of this sound")]
    TooLong {
        /// The whole minutes that would.
        minutes: u64,
    },
    /// The file refused the bytes, as on a full disk.
    #[error(transparent)]
    Write(#[from] hound::Error),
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
    pub fn check_length(self, frames: u64) -> Result<(), WavError> {
        let frame_bytes = self.channels as u64 * u64::from(self.bits / 8);
        let most_frames = MOST_BYTES / frame_bytes;
        if frames > most_frames {
            return Err(WavError::TooLong { minutes: most_frames / u64::from(self.rate) / 60 });
        }
        Ok(())
    }
}

/// Writes a WAV to a file as its samples arrive.
pub struct Writer<W: Write + Seek> {
    wav: WavWriter<W>,
    /// The whole number that a sample of 1.0 would be.
    full_scale: i32,
}

impl<W: Write + Seek> Writer<W> {
    /// Writes a header whose lengths are still to be filled in.
    pub fn new(file: W, format: Format) -> Result<Self, WavError> {
        let spec = WavSpec {
            channels: format.channels as u16,
            sample_rate: format.rate,
            bits_per_sample: format.bits,
            sample_format: SampleFormat::Int,
        };
        Ok(Self { wav: WavWriter::new(file, spec)?, full_scale: 1 << (format.bits - 1) })
    }

    /// Appends frames. Samples beyond full scale stop there, and do not wrap.
    pub fn write(&mut self, interleaved: &[f32]) -> Result<(), WavError> {
        for sample in interleaved {
            let whole = (sample * self.full_scale as f32).round() as i32;
            self.wav.write_sample(whole.clamp(-self.full_scale, self.full_scale - 1))?;
        }
        Ok(())
    }

    /// Goes back to fill in the header's lengths.
    pub fn finish(self) -> Result<(), WavError> {
        Ok(self.wav.finalize()?)
    }
}

/// A WAV that is handed over in pieces, for a browser to keep. The header comes last, and goes in front.
pub struct Stream {
    writer: Writer<SharedBuffer>,
    buffer: SharedBuffer,
}

impl Stream {
    /// A stream with no samples yet.
    pub fn new(format: Format) -> Result<Self, WavError> {
        let buffer = SharedBuffer::default();
        let writer = Writer::new(buffer.clone(), format)?;
        // All that has been written so far is the header.
        let header = buffer.take_body();
        buffer.0.borrow_mut().header = header;
        Ok(Self { writer, buffer })
    }

    /// The bytes of these frames.
    pub fn piece(&mut self, interleaved: &[f32]) -> Result<Vec<u8>, WavError> {
        self.writer.write(interleaved)?;
        Ok(self.buffer.take_body())
    }

    /// Ends the stream, and returns the bytes that go before the first piece.
    pub fn header(self) -> Result<Vec<u8>, WavError> {
        self.writer.finish()?;
        Ok(self.buffer.0.take().header)
    }
}

/// Stands in for a file, but keeps only its header, which is the one part that is written twice.
///
/// It is shared because `hound` gives no access to a file once it has it.
#[derive(Clone, Default)]
struct SharedBuffer(Rc<RefCell<Buffer>>);

#[derive(Default)]
struct Buffer {
    header: Vec<u8>,
    /// What has been written past the header, and not yet taken.
    body: Vec<u8>,
    position: u64,
}

impl SharedBuffer {
    fn take_body(&self) -> Vec<u8> {
        mem::take(&mut self.0.borrow_mut().body)
    }
}

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let buffer = &mut *self.0.borrow_mut();
        let end = buffer.position + bytes.len() as u64;
        if end <= buffer.header.len() as u64 {
            buffer.header[buffer.position as usize..end as usize].copy_from_slice(bytes);
        } else {
            buffer.body.extend_from_slice(bytes);
        }
        buffer.position = end;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for SharedBuffer {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = &mut self.0.borrow_mut().position;
        *position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => position.saturating_add_signed(offset),
            SeekFrom::End(_) => return Err(io::ErrorKind::Unsupported.into()),
        };
        Ok(*position)
    }
}
