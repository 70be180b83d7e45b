//! WAV files of whole-number samples.

use std::cell::RefCell;
use std::io::{self, Seek, SeekFrom, Write};
use std::rc::Rc;

use hound::{SampleFormat, WavSpec, WavWriter};

pub const USUAL_BITS: u16 = 24;
/// A WAV states its size in 32 bits. This leaves room for the header.
const MOST_BYTES: u64 = u32::MAX as u64 - 100;

#[derive(Clone, Copy)]
pub struct Format {
    pub channels: usize,
    pub rate: u32,
    /// 16 or 24.
    pub bits: u16,
}

impl Format {
    pub fn check_length(self, frames: u64) -> Result<(), String> {
        let most = MOST_BYTES / (self.channels as u64 * u64::from(self.bits / 8));
        if frames > most {
            let minutes = most / u64::from(self.rate) / 60;
            return Err(format!("a WAV file holds 4 GB, which is {minutes} minutes of this sound"));
        }
        Ok(())
    }
}

pub struct Writer<W: Write + Seek> {
    wav: WavWriter<W>,
    full_scale: f32,
}

impl<W: Write + Seek> Writer<W> {
    pub fn new(file: W, Format { channels, rate, bits }: Format) -> Result<Self, String> {
        let spec = WavSpec {
            channels: channels as u16,
            sample_rate: rate,
            bits_per_sample: bits,
            sample_format: SampleFormat::Int,
        };
        Ok(Self { wav: WavWriter::new(file, spec).map_err(cause)?, full_scale: (1 << (bits - 1)) as f32 })
    }

    /// Samples beyond full scale stop there. They do not wrap.
    pub fn write(&mut self, interleaved: &[f32]) -> Result<(), String> {
        let whole = |sample: f32| {
            ((sample * self.full_scale).round() as i32)
                .min(self.full_scale as i32 - 1)
                .max(-self.full_scale as i32)
        };
        interleaved.iter().try_for_each(|&sample| self.wav.write_sample(whole(sample))).map_err(cause)
    }

    pub fn finish(self) -> Result<(), String> {
        self.wav.finalize().map_err(cause)
    }
}

fn cause(error: hound::Error) -> String {
    error.to_string()
}

/// A WAV that is handed over in pieces, for a browser to keep. The header comes last, and goes in front.
pub struct Stream {
    writer: Writer<Spool>,
    spool: Spool,
}

impl Stream {
    pub fn new(format: Format) -> Result<Self, String> {
        let spool = Spool::default();
        let writer = Writer::new(spool.clone(), format)?;
        let reel = &mut *spool.0.borrow_mut();
        reel.header = std::mem::take(&mut reel.body);
        Ok(Self { writer, spool: spool.clone() })
    }

    /// The bytes of these samples.
    pub fn piece(&mut self, interleaved: &[f32]) -> Result<Vec<u8>, String> {
        self.writer.write(interleaved)?;
        Ok(std::mem::take(&mut self.spool.0.borrow_mut().body))
    }

    pub fn header(self) -> Result<Vec<u8>, String> {
        self.writer.finish()?;
        Ok(self.spool.0.take().header)
    }
}

/// A file that keeps only its header, which is the one part that is written twice.
#[derive(Clone, Default)]
struct Spool(Rc<RefCell<Reel>>);

#[derive(Default)]
struct Reel {
    header: Vec<u8>,
    body: Vec<u8>,
    position: u64,
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let reel = &mut *self.0.borrow_mut();
        match reel.header.get_mut(reel.position as usize..).and_then(|rest| rest.get_mut(..bytes.len())) {
            Some(place) => place.copy_from_slice(bytes),
            None => reel.body.extend_from_slice(bytes),
        }
        reel.position += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Spool {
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
