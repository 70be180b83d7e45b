//! Renders a score to a WAV file a piece at a time, so that the worker never holds the whole file.

use sproing_core::Program;
use sproing_files::render::Rendering;
use sproing_files::wav::{Format, Stream, TooLong, USUAL_BITS, Wrapping};
use sproing_host::Score;

/// A piece has at least this many samples, unless it is the last.
const PIECE_SAMPLES: usize = 1 << 16;

/// A render in progress.
pub struct WavRender {
    rendering: Rendering,
    stream: Stream,
}

impl WavRender {
    /// The file will last until the final notes have died away.
    ///
    /// # Errors
    /// If it could be too long for a WAV file.
    pub fn new(program: &Program, score: Score, rate: u32) -> Result<Self, TooLong> {
        let rendering = Rendering::new(program, score, rate, true);
        let format = Format { channels: rendering.channels(), rate, bits: USUAL_BITS };
        format.check_length(rendering.most_frames())?;
        Ok(Self { rendering, stream: Stream::new(format) })
    }

    /// The next bytes of sound, or `None` at the end.
    pub fn next_piece(&mut self) -> Option<Vec<u8>> {
        let mut samples = Vec::new();
        while samples.len() < PIECE_SAMPLES
            && let Some(block) = self.rendering.next_block()
        {
            samples.extend_from_slice(block);
        }
        if samples.is_empty() { None } else { Some(self.stream.piece(&samples)) }
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.rendering.progress()
    }

    /// The bytes that go round all the pieces. They hold the length, so they come last.
    pub fn wrapping(&self) -> Wrapping {
        self.stream.wrapping()
    }
}
