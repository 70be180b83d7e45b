//! Jobs too slow for the page's own thread. `crates/worklet` exports them, and `www/worker.js` drives them.

mod air;
mod boards;
mod solids;
mod wire;

use serde::{Deserialize, Serialize};
use sproing_core::host::clavichord::Soundboard;
use sproing_core::host::{self, Analysis, Remark, Score};
use sproing_core::{Mode, PatchError, Program};
use sproing_files::mesh;
use sproing_files::render::Rendering;
use sproing_files::wav::{Format, Stream, USUAL_BITS};

use self::air::Laboratory;
pub use self::air::{AirJob, AirNews};
use self::boards::Joinery;
use self::solids::Foundry;
pub use self::solids::{OWN_SHAPE, Staged, Thing};
pub use self::wire::Wire;

/// Samples in each piece of a render.
const PIECE_SAMPLES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
pub enum Job {
    Compile(Wire),
    /// The lowest few modes.
    Analyse(Wire, usize),
    /// Goes on with whatever last gave [`Reply::Progress`].
    More,
    ReadMidi(Vec<u8>),
    Render {
        program: Box<Program>,
        score: Score,
        rate: u32,
    },
    RenderMore,
    /// Reads the OBJ or STL file whose bytes follow the job's, as [`OWN_SHAPE`], and then stages this.
    ReadMesh(Thing),
    Stage(Vec<Thing>),
    Board(Soundboard),
    /// Tries the bridge at each place in one row of a board.
    Compare(Soundboard, u8),
    Air(AirJob),
    /// Makes a device that plays samples of this rate.
    Reel(Vec<f32>, f64),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Compiled(Box<Program>, Option<Remark>),
    Midi {
        score: Score,
        warnings: Vec<String>,
    },
    /// The share of the job that is done.
    Progress(f32),
    Modes(Vec<Mode>),
    /// The next bytes of the WAV, and the share done.
    Piece(Vec<u8>, f32),
    /// The end of a render. These bytes go before the pieces.
    Header(Vec<u8>),
    Staged(Box<Staged>),
    Board(Soundboard, Box<Program>),
    /// The row, and the level and sustain at each place in it.
    Compared(Soundboard, u8, Vec<[f32; 2]>),
    Air(AirNews),
    Device(Vec<u8>),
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
        Some(Self::decode_with_tail(bytes)?.0)
    }

    /// Also returns the bytes that follow it. Those skip the encoding, which is slow for so many.
    pub fn decode_with_tail(bytes: &[u8]) -> Option<(Self, &[u8])> {
        postcard::take_from_bytes(bytes).ok()
    }
}

/// A job that is done a step at a time.
enum Task {
    Analysis(Box<Analysis>),
    Reading(mesh::Reader, Thing),
}

#[derive(Default)]
pub struct Worker {
    render: Option<(Rendering, Stream)>,
    task: Option<Task>,
    foundry: Foundry,
    joinery: Joinery,
    laboratory: Laboratory,
    /// What is to follow the reply.
    tail: Vec<u8>,
}

impl Worker {
    /// Does an encoded [`Job`], and returns an encoded [`Reply`].
    pub fn answer(&mut self, bytes: &[u8]) -> Vec<u8> {
        let job = postcard::take_from_bytes(bytes).map_err(|_| "the job could not be read".to_owned());
        let reply = job
            .and_then(|(job, file)| self.work(job, file))
            .unwrap_or_else(|cause| Reply::Failed(cause, None));
        let mut bytes = postcard::to_allocvec(&reply).unwrap_or_default();
        bytes.append(&mut self.tail);
        bytes
    }

    fn work(&mut self, job: Job, file: &[u8]) -> Result<Reply, String> {
        Ok(match job {
            Job::Compile(wire) => match host::examine(&wire.into()) {
                Ok((program, remark)) => Reply::Compiled(Box::new(program), remark),
                Err(error) => {
                    Reply::Failed(error.to_string(), error.part().map(|(list, index)| (list.into(), index)))
                }
            },
            Job::Analyse(wire, count) => {
                self.carry_on(Task::Analysis(Analysis::new(&wire.into(), count).map_err(cause)?.into()), 0.0)
            }
            Job::ReadMesh(thing) => self.carry_on(Task::Reading(mesh::Reader::new(file.into())?, thing), 0.0),
            Job::Stage(things) => self.foundry.stage(&things)?,
            Job::Board(board) => self.joinery.board(board)?,
            Job::Compare(board, row) => self.joinery.compare(board, row)?,
            Job::Air(job) => Reply::Air(self.laboratory.run(&job, &mut self.tail)),
            Job::Reel(samples, rate) => Reply::Device(host::Reel::encode(samples, rate)),
            Job::More => self.step()?,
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

    fn carry_on(&mut self, task: Task, done: f32) -> Reply {
        self.task = Some(task);
        Reply::Progress(done)
    }

    fn step(&mut self) -> Result<Reply, String> {
        Ok(match self.task.take().ok_or("there is nothing to go on with")? {
            Task::Analysis(mut analysis) => match analysis.step().map_err(cause)? {
                Some(done) => self.carry_on(Task::Analysis(analysis), done),
                None => Reply::Modes(analysis.finish().map_err(cause)?),
            },
            Task::Reading(mut reader, thing) => match reader.step()? {
                // The rest of the time goes on filling it.
                Some(done) => self.carry_on(Task::Reading(reader, thing), 0.7 * done),
                None => {
                    self.foundry.keep(OWN_SHAPE, reader.finish()?)?;
                    self.foundry.stage(&[thing])?
                }
            },
        })
    }
}

fn cause(error: PatchError) -> String {
    error.to_string()
}
