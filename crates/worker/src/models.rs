//! Takes a model from its file to a first sound, a lattice and its final sound, a step at a time.

use sproing_core::solids::{Material, Solid};
use sproing_elements::{Effort, SolveError, Solver, cautions, solve};
use sproing_files::mesh::{Model, Reader, Size};
use sproing_host::wire;
use sproing_jobs::models::{FilledModel, ModelOrder, SolvedModel};
use sproing_jobs::{Job, JobError, Reply};
use sproing_shapes::Vibrations;

/// The shares of the whole wait after which the file has been read, and the first sound has been found.
const READ: f32 = 0.08;
const FIRST_SOUND: f32 = 0.2;

enum Task {
    Reading(Reader, ModelOrder),
    Roughing(Model),
    Filling(Model),
    Solving(Model, Box<Solver>),
}

/// The state of a Web Worker that opens one model.
#[derive(Default)]
pub struct ModelWorker {
    task: Option<Task>,
}

impl ModelWorker {
    /// Takes an encoded [`Job`] with its file after it, and returns an encoded `Result<Reply, JobError>`.
    pub fn answer(&mut self, bytes: &[u8]) -> Vec<u8> {
        let outcome = wire::decode_with_rest(bytes)
            .map_err(JobError::from)
            .and_then(|(job, file)| self.work(job, file));
        wire::encode(&outcome)
    }

    /// Does [`Job::OpenModel`] or [`Job::More`].
    ///
    /// # Errors
    /// If the model is at fault, or the job is another.
    pub fn work(&mut self, job: Job, file: &[u8]) -> Result<Reply, JobError> {
        let (reply, next) = match job {
            Job::OpenModel(order) => {
                let (own, companion) =
                    file.split_at(file.len().saturating_sub(order.companion_bytes.unwrap_or(0)));
                let reader = Reader::with_companion(own.into(), order.companion_bytes.and(Some(companion)))?;
                (Reply::Progress(0.0), Some(Task::Reading(reader, order)))
            }
            Job::More => go_on(self.task.take().ok_or(JobError::NotStarted)?)?,
            _ => return Err(JobError::Unreadable),
        };
        self.task = next;
        Ok(reply)
    }
}

/// Returns the reply, and what is left to do.
fn go_on(task: Task) -> Result<(Reply, Option<Task>), JobError> {
    let refusal = |error: SolveError| JobError::Refused(error.to_string());
    Ok(match task {
        Task::Reading(mut reader, order) => match reader.step()? {
            Some(done) => {
                let share = if order.wants_patch { 0.7 } else { READ };
                (Reply::Progress(share * done), Some(Task::Reading(reader, order)))
            }
            None if order.wants_patch => (patch_of(&reader.finish_with(|_| order.wall)?)?, None),
            None => (Reply::Progress(READ), Some(Task::Roughing(reader.finish_with(|_| order.wall)?))),
        },
        Task::Roughing(model) => {
            let vibrations =
                solve(&model.mesh, Vibrations::USUAL_POISSONS_RATIO, Effort::FIRST).map_err(refusal)?;
            (solved(&model, vibrations, false), Some(Task::Filling(model)))
        }
        Task::Filling(model) => {
            let lattice = Solid::new(&model.shape, Material::BRONZE, 1.0)?;
            let solver = Solver::new(&model.mesh, Vibrations::USUAL_POISSONS_RATIO, Effort::USUAL);
            (Reply::Lattice(lattice), Some(Task::Solving(model, solver.into())))
        }
        Task::Solving(model, mut solver) => match solver.step().map_err(refusal)? {
            Some(done) => (
                Reply::Progress(FIRST_SOUND + (1.0 - FIRST_SOUND) * done),
                Some(Task::Solving(model, solver)),
            ),
            None => (solved(&model, solver.finish().map_err(refusal)?, true), None),
        },
    })
}

fn solved(model: &Model, vibrations: Vibrations, is_final: bool) -> Reply {
    let notes = model.notes.iter().map(ToString::to_string).chain(cautions(&vibrations)).collect();
    let metres = model.metres.map(|metres| metres * model.growth);
    Reply::Model(
        SolvedModel { vibrations, is_final, metres, is_z_up: model.is_z_up, wall: model.wall, notes }.into(),
    )
}

/// In bronze, at the size that rings at middle C.
fn patch_of(model: &Model) -> Result<Reply, JobError> {
    let solid = Size::USUAL.cast(&Solid::new(&model.shape, Material::BRONZE, 1.0)?, Material::BRONZE)?;
    let mut notes = vec![format!("It has {} tetrahedra.", solid.tetrahedra().next().unwrap_or(0))];
    if solid.parts() > 1 {
        notes.push(format!("Struts join the {} pieces of the mesh.", solid.parts()));
    }
    notes.extend(model.notes.iter().map(ToString::to_string));
    Ok(Reply::Filled(FilledModel { patch: solid.patch(""), notes }.into()))
}
