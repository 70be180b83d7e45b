//! Gets each built-in thing when it is first wanted: its true modes from the site, and its lattice from a worker.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use sproing_core::solids::Solid;
use sproing_host::wire;
use sproing_jobs::{Job, JobError, Reply};
use sproing_shapes::Vibrations;

use super::settings::{SHAPES, catalogue_number};
use crate::browser::{dom, files};
use crate::diagram::DiagramContext;
use crate::lessons::job_queue::{JobQueue, report_failure};

/// What there is so far of one shape.
#[derive(Default)]
pub struct Thing {
    pub vibrations: Option<Arc<Vibrations>>,
    /// In any material and size.
    pub lattice: Option<Solid>,
    is_downloading: bool,
}

/// A shape's place among the choices, and its modes if they could be had.
type Download = (usize, Option<Vibrations>);

/// A lesson keeps this through Reset, so that nothing need be fetched twice.
#[derive(Default)]
pub struct Supply {
    /// One for each choice of shape.
    pub things: [Thing; SHAPES.len()],
    jobs: JobQueue,
    /// The shape that the worker is filling.
    filling: Option<usize>,
    downloads: Rc<RefCell<Vec<Download>>>,
    waker: Option<Rc<dyn Fn()>>,
}

impl Supply {
    pub fn connect(&mut self, context: &DiagramContext) {
        self.jobs.connect(context);
        self.waker = Some(context.waker());
    }

    /// Asks for whatever a built-in shape still lacks.
    pub fn ask(&mut self, shape: usize) {
        let (Some(number), Some(wake)) = (catalogue_number(shape), self.waker.clone()) else { return };
        let thing = &mut self.things[shape];
        if thing.lattice.is_none() && self.filling != Some(shape) {
            self.jobs.cancel();
            self.filling = Some(shape);
            self.jobs.ask(Job::Fill(number));
        }
        if thing.vibrations.is_none() && !std::mem::replace(&mut thing.is_downloading, true) {
            let downloads = Rc::clone(&self.downloads);
            wasm_bindgen_futures::spawn_local(async move {
                let vibrations = download(number).await;
                downloads.borrow_mut().push((shape, vibrations));
                wake();
            });
        }
    }

    /// Takes in whatever has arrived, and tells the reader of anything that could not be had.
    pub fn wake(&mut self, context: &mut DiagramContext) {
        for (shape, vibrations) in self.downloads.take() {
            if vibrations.is_none() {
                report_failure(&JobError::WorkerLost, context);
            }
            self.things[shape].is_downloading = false;
            self.things[shape].vibrations = vibrations.map(Arc::new);
        }
        let Some(reply) = self.jobs.take_reply() else { return };
        match (reply, self.filling.take()) {
            (Ok(Reply::Lattice(lattice)), Some(shape)) => self.things[shape].lattice = Some(lattice),
            (Err(cause), _) => report_failure(&cause, context),
            _ => {}
        }
    }
}

async fn download(number: usize) -> Option<Vibrations> {
    let addresses = dom::address("objects").ok()?;
    let vibrations: Vibrations =
        wire::decode(&files::download(addresses.split(' ').nth(number)?).await?).ok()?;
    // Some hosts answer for a missing file with a page, which could pass for a thing with nothing in it.
    (!vibrations.modes.is_empty()).then_some(vibrations)
}
