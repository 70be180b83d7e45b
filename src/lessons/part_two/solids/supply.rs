//! Gets the solid that the reader last asked for, whether by the controls or with a file of their own.
//!
//! The latest request always wins. A file replaces any file or solid that is still on its way, and so does a choice of
//! shape. A change of material or size only waits for the file, and is then applied to it.

use std::error::Error;

use sproing_files::mesh::Size;
use sproing_jobs::scenes::{BuiltScene, OWN_SHAPE, SolidSpec};
use sproing_jobs::{Job, JobError, Reply};

use super::model_file::{FileEvent, ModelFile};
use crate::diagram::DiagramContext;
use crate::lessons::part_two::job_queue::{JobQueue, report_failure};

/// What the controls say.
#[derive(Clone, Copy)]
pub struct Order {
    /// A built-in shape, or [`OWN_SHAPE`].
    pub shape: usize,
    pub material: usize,
    pub metres: f64,
}

pub struct Delivery {
    pub scene: BuiltScene,
    /// Whether it is a model that has just been opened.
    pub is_new_model: bool,
}

#[derive(Default)]
pub struct Supply {
    jobs: JobQueue,
    file: ModelFile,
    /// The number by which the worker knows the reader's model. A new file goes under another, so that one which is
    /// given up cannot take its place.
    own_shape: Option<usize>,
    /// The solid that was last delivered or asked for.
    latest: Option<SolidSpec>,
}

impl Supply {
    pub fn connect(&mut self, context: &DiagramContext) {
        self.jobs.connect(context);
        self.file.connect(context);
    }

    pub fn open_picker(&self) {
        self.file.open_picker();
    }

    /// Whether there is a shape to make this order from.
    pub fn can_fill(&self, order: Order) -> bool {
        order.shape != OWN_SHAPE || self.own_shape.is_some()
    }

    /// Gives up whatever is on its way.
    pub fn cancel(&mut self) {
        self.file.end();
        self.jobs.cancel();
        self.latest = None;
    }

    pub fn reset(&mut self) {
        self.cancel();
        self.own_shape = None;
    }

    /// Asks for a solid, unless it has been asked for already or must wait for a file.
    pub fn ask(&mut self, order: Order) {
        let shape = if order.shape == OWN_SHAPE { self.own_shape } else { Some(order.shape) };
        let Some(spec) = shape.map(|shape| spec(shape, order)) else { return };
        if !self.file.is_opening() && self.latest != Some(spec) {
            self.latest = Some(spec);
            self.jobs.ask(Job::BuildScene(vec![spec]));
        }
    }

    /// Takes in news of the file and from the worker, and tells the reader how things stand.
    pub fn wake(&mut self, order: Order, context: &mut DiagramContext) -> Option<Delivery> {
        match self.file.take_event() {
            Some(FileEvent::Chosen { name }) => {
                if self.jobs.cancel() {
                    self.latest = None;
                }
                self.file.begin(name, context);
            }
            Some(FileEvent::Read(bytes)) => {
                let spare_number = if self.own_shape == Some(OWN_SHAPE) { OWN_SHAPE + 1 } else { OWN_SHAPE };
                self.jobs.ask_with(Job::ReadMesh(spec(spare_number, order)), Some(bytes));
            }
            Some(FileEvent::Unreadable(cause)) => {
                self.refuse_file(&*cause, context);
                self.ask(order);
            }
            None => {}
        }
        match self.jobs.take_reply()? {
            Ok(Reply::Progress(share_done)) => self.file.show_progress(share_done, context),
            Ok(Reply::Scene(scene)) => return Some(self.deliver(*scene, order, context)),
            Ok(_) => {}
            Err(cause) => self.fail(&cause, order, context),
        }
        None
    }

    fn deliver(&mut self, scene: BuiltScene, order: Order, context: &mut DiagramContext) -> Delivery {
        let Some(name) = self.file.end() else { return Delivery { scene, is_new_model: false } };
        context.show_notice(scene.describe_file(&name));
        self.own_shape = Some(scene.first.shape);
        self.latest = Some(scene.first);
        // Its material or size may have been changed while it was read.
        self.ask(Order { shape: OWN_SHAPE, ..order });
        Delivery { scene, is_new_model: true }
    }

    fn fail(&mut self, cause: &JobError, order: Order, context: &mut DiagramContext) {
        let was_opening_file = self.file.is_opening();
        report_failure(cause, context);
        self.refuse_file(cause, context);
        if *cause == JobError::WorkerLost {
            self.own_shape = None;
            self.latest = None;
        } else if was_opening_file {
            self.ask(order);
        }
    }

    fn refuse_file(&mut self, cause: &dyn Error, context: &mut DiagramContext) {
        if let Some(name) = self.file.end() {
            context.show_notice(format!("{name} could not be opened: {cause}."));
        }
    }
}

fn spec(shape: usize, order: Order) -> SolidSpec {
    SolidSpec {
        shape,
        material: order.material,
        size: Size::Metres(order.metres),
        position: [0.0, 0.0, -1.0],
    }
}
