//! Opens an OBJ or STL model as a solid.

use std::rc::Rc;

use js_sys::Uint8Array;
use sproing_core::Patch;
use sproing_files::mesh::Size;
use sproing_jobs::{Job, OWN_SHAPE, Reply, Thing};

use super::Bench;
use crate::browser::worker_client::WorkerClient;

impl Bench {
    pub fn read_model(self: &Rc<Self>, name: String, bytes: Uint8Array) {
        self.modeller.replace(Some(WorkerClient::new()));
        let thing = Thing { shape: OWN_SHAPE, material: 0, size: Size::USUAL, position: [0.0; 3] };
        self.fill_model(name, &Job::ReadMesh(thing), Some(bytes), 0.0);
    }

    fn fill_model(self: &Rc<Self>, name: String, job: &Job, bytes: Option<Uint8Array>, done: f32) {
        self.tell(format!("Filling {name} with tetrahedra: {}%", (100.0 * done) as u32));
        let bench = Rc::clone(self);
        let then = move |reply| {
            match reply {
                Reply::Progress(done) => return bench.fill_model(name, &Job::More, None, done),
                Reply::Staged(staged) => {
                    let mut patch = Patch::from(staged.patch);
                    patch.name = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).into();
                    bench.adopt(patch);
                    bench.tell(staged.sketches[0].describe(&name));
                }
                Reply::Failed(cause, _) => bench.refuse_file(&name, &cause),
                _ => {}
            }
            bench.modeller.take();
        };
        if let Some(helper) = &*self.modeller.borrow() {
            helper.ask_with(job, bytes, then);
        }
    }
}
