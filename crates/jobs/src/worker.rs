//! Does jobs, and remembers what one job leaves for the next.

use sproing_core::analysis::{self, Analysis};
use sproing_files::{mesh, midi};
use sproing_host::wire;

use crate::boards::BoardCache;
use crate::error::JobError;
use crate::protocol::{Job, Reply};
use crate::scenes::{SceneBuilder, SolidSpec};
use crate::wav::WavRender;

/// Reading a model's file is about this share of the wait. The rest goes on filling it.
const READING_SHARE: f32 = 0.7;

/// A job that is done a step at a time, so that the page can show its progress.
enum Task {
    Analysis(Box<Analysis>),
    Reading(Box<mesh::Reader>, SolidSpec),
}

/// The state of one Web Worker.
#[derive(Default)]
pub struct Worker {
    task: Option<Task>,
    render: Option<WavRender>,
    scenes: SceneBuilder,
    boards: BoardCache,
}

impl Worker {
    /// Takes an encoded [`Job`] with its file after it, and returns an encoded `Result<Reply, JobError>`.
    pub fn answer(&mut self, bytes: &[u8]) -> Vec<u8> {
        let outcome = match wire::decode_with_rest(bytes) {
            Ok((job, file)) => self.work(job, file),
            Err(error) => Err(error.into()),
        };
        wire::encode(&outcome)
    }

    /// Does a job. Only [`Job::ReadMesh`] has a `file`.
    ///
    /// # Errors
    /// If what the job holds is at fault, or if it goes on with something that was never started.
    pub fn work(&mut self, job: Job, file: &[u8]) -> Result<Reply, JobError> {
        Ok(match job {
            Job::Compile(patch) => {
                let (program, remark) = analysis::examine(&patch)?;
                Reply::Compiled(program.into(), remark)
            }
            Job::Analyse(patch, count) => {
                self.pause(Task::Analysis(Analysis::new(&patch, count)?.into()), 0.0)
            }
            Job::ReadMesh(spec) => {
                self.pause(Task::Reading(mesh::Reader::new(file.into())?.into(), spec), 0.0)
            }
            Job::More => self.resume()?,
            Job::ReadMidi(bytes) => {
                let reading = midi::read(&bytes)?;
                let warnings = reading.warnings.iter().map(ToString::to_string).collect();
                Reply::Midi { score: reading.score, warnings }
            }
            Job::Render { program, score, rate } => {
                self.render = Some(WavRender::new(&program, score, rate)?);
                Reply::Piece(Vec::new(), 0.0)
            }
            Job::RenderMore => self.render_more()?,
            Job::BuildScene(specs) => Reply::Scene(self.scenes.build(&specs)?.into()),
            Job::Board(board) => Reply::Board(board, self.boards.compile(board)?.into()),
            Job::Compare(board, row) => Reply::Compared(board, row, self.boards.try_bridges(board, row)?),
        })
    }

    fn pause(&mut self, task: Task, share_done: f32) -> Reply {
        self.task = Some(task);
        Reply::Progress(share_done)
    }

    fn resume(&mut self) -> Result<Reply, JobError> {
        Ok(match self.task.take().ok_or(JobError::NotStarted)? {
            Task::Analysis(mut analysis) => match analysis.step()? {
                Some(done) => self.pause(Task::Analysis(analysis), done),
                None => Reply::Modes(analysis.finish()?),
            },
            Task::Reading(mut reader, spec) => match reader.step()? {
                Some(done) => self.pause(Task::Reading(reader, spec), READING_SHARE * done),
                None => {
                    let model = reader.finish()?;
                    self.scenes.set_own_shape(spec.shape, model.shape)?;
                    let mut scene = self.scenes.build(&[spec])?;
                    scene.notes = model.notes.iter().map(ToString::to_string).collect();
                    Reply::Scene(scene.into())
                }
            },
        })
    }

    fn render_more(&mut self) -> Result<Reply, JobError> {
        let mut render = self.render.take().ok_or(JobError::NotStarted)?;
        let Some(bytes) = render.next_piece() else { return Ok(Reply::Wrapping(render.wrapping())) };
        let piece = Reply::Piece(bytes, render.progress());
        self.render = Some(render);
        Ok(piece)
    }
}
