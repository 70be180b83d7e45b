//! Does jobs, and remembers what one job leaves for the next.

use sproing_core::analysis::{self, Analysis};
use sproing_files::midi;
use sproing_host::wire;

use crate::boards::BoardCache;
use crate::error::JobError;
use crate::protocol::{Job, Reply};
use crate::scenes::SceneBuilder;
use crate::wav::WavRender;

/// The state of one Web Worker.
#[derive(Default)]
pub struct Worker {
    /// It is done a step at a time, so that the page can show its progress.
    analysis: Option<Analysis>,
    render: Option<WavRender>,
    scenes: SceneBuilder,
    boards: BoardCache,
}

impl Worker {
    /// Takes an encoded [`Job`], and returns an encoded `Result<Reply, JobError>`.
    pub fn answer(&mut self, bytes: &[u8]) -> Vec<u8> {
        wire::encode(&wire::decode(bytes).map_err(JobError::from).and_then(|job| self.work(job)))
    }

    /// Does a job.
    ///
    /// # Errors
    /// If what the job holds is at fault, or if it goes on with something that was never started.
    pub fn work(&mut self, job: Job) -> Result<Reply, JobError> {
        Ok(match job {
            Job::Compile(patch) => {
                let (program, remark) = analysis::examine(&patch)?;
                Reply::Compiled(program.into(), remark)
            }
            Job::Analyse(patch, count) => {
                self.analysis = Some(Analysis::new(&patch, count)?);
                Reply::Progress(0.0)
            }
            Job::OpenModel(_) => return Err(JobError::Unreadable),
            Job::More => self.analyse_more()?,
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
            Job::Fill(number) => Reply::Lattice(self.scenes.fill(number)?.clone()),
            Job::Board(board) => Reply::Board(board, self.boards.compile(board)?.into()),
            Job::Compare(board, row) => Reply::Compared(board, row, self.boards.try_bridges(board, row)?),
        })
    }

    fn analyse_more(&mut self) -> Result<Reply, JobError> {
        let mut analysis = self.analysis.take().ok_or(JobError::NotStarted)?;
        let Some(share_done) = analysis.step()? else { return Ok(Reply::Modes(analysis.finish()?)) };
        self.analysis = Some(analysis);
        Ok(Reply::Progress(share_done))
    }

    fn render_more(&mut self) -> Result<Reply, JobError> {
        let mut render = self.render.take().ok_or(JobError::NotStarted)?;
        let Some(bytes) = render.next_piece() else { return Ok(Reply::Wrapping(render.wrapping())) };
        let piece = Reply::Piece(bytes, render.progress());
        self.render = Some(render);
        Ok(piece)
    }
}
