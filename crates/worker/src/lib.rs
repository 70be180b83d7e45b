//! Jobs too slow for the page's own thread. `crates/worklet` exports them, and `www/worker.js` drives them.

mod wire;

use serde::{Deserialize, Serialize};
use sproing_core::host::{self, Analysis, Remark, Score};
use sproing_core::{Mode, PatchError, Program};
use sproing_files::render::Rendering;
use sproing_files::wav::{Format, Stream, USUAL_BITS};

pub use self::wire::Wire;

/// Samples in each piece of a render.
const PIECE_SAMPLES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
pub enum Job {
    Compile(Wire),
    /// The lowest few modes.
    Analyse(Wire, usize),
    AnalyseMore,
    ReadMidi(Vec<u8>),
    Render {
        program: Box<Program>,
        score: Score,
        rate: u32,
    },
    RenderMore,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Compiled(Box<Program>, Option<Remark>),
    Midi {
        score: Score,
        warnings: Vec<String>,
    },
    /// The share of an analysis that is done.
    Analysing(f32),
    Modes(Vec<Mode>),
    /// The next bytes of the WAV, and the share done.
    Piece(Vec<u8>, f32),
    /// The end of a render. These bytes go before the pieces.
    Header(Vec<u8>),
    /// The cause, and the part of a patch that is at fault.
    Failed(String, Option<(String, usize)>),
}

impl Job {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap_or_default()
    }
}

impl Reply {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

#[derive(Default)]
pub struct Worker {
    render: Option<(Rendering, Stream)>,
    analysis: Option<Analysis>,
}

impl Worker {
    /// Does an encoded [`Job`], and returns an encoded [`Reply`].
    pub fn answer(&mut self, bytes: &[u8]) -> Vec<u8> {
        let job = postcard::from_bytes(bytes).map_err(|_| "the job could not be read".to_owned());
        let reply = job.and_then(|job| self.work(job)).unwrap_or_else(|cause| Reply::Failed(cause, None));
        postcard::to_allocvec(&reply).unwrap_or_default()
    }

    fn work(&mut self, job: Job) -> Result<Reply, String> {
        Ok(match job {
            Job::Compile(wire) => match host::examine(&wire.into()) {
                Ok((program, remark)) => Reply::Compiled(Box::new(program), remark),
                Err(error) => {
                    Reply::Failed(error.to_string(), error.part().map(|(list, index)| (list.into(), index)))
                }
            },
            Job::Analyse(wire, count) => {
                self.analysis = Some(Analysis::new(&wire.into(), count).map_err(cause)?);
                Reply::Analysing(0.0)
            }
            Job::AnalyseMore => {
                let mut analysis = self.analysis.take().ok_or("nothing is being analysed")?;
                let Some(done) = analysis.step().map_err(cause)? else {
                    return analysis.finish().map(Reply::Modes).map_err(cause);
                };
                self.analysis = Some(analysis);
                Reply::Analysing(done)
            }
            Job::ReadMidi(bytes) => {
                let reading = sproing_files::midi::read(&bytes)?;
                Reply::Midi { score: reading.score, warnings: reading.warnings }
            }
            Job::Render { program, score, rate } => {
                let rendering = Rendering::new(&program, score, rate, true);
                let format = Format { channels: rendering.channels(), rate, bits: USUAL_BITS };
                format.check_length(rendering.most_frames())?;
                self.render = Some((rendering, Stream::new(format)?));
                Reply::Piece(Vec::new(), 0.0)
            }
            Job::RenderMore => {
                let (mut rendering, mut stream) = self.render.take().ok_or("nothing is being rendered")?;
                let mut samples = Vec::new();
                while let Some(block) =
                    (samples.len() < PIECE_SAMPLES).then(|| rendering.next_block()).flatten()
                {
                    samples.extend_from_slice(block);
                }
                if samples.is_empty() {
                    return Ok(Reply::Header(stream.header()?));
                }
                let piece = Reply::Piece(stream.piece(&samples)?, rendering.progress());
                self.render = Some((rendering, stream));
                piece
            }
        })
    }
}

fn cause(error: PatchError) -> String {
    error.to_string()
}
