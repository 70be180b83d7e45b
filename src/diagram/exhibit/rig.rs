//! An exhibit's engine, with the patch in it and the latest news of its motion.

use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::{Command, Patch, Program};
use sproing_jobs::{Job, Staged};

use wasm_bindgen::JsValue;

use super::job_queue::JobQueue;
use crate::audio::{Audio, Player, bridge};
use crate::browser::dom;
use crate::diagram::{Model, Surface};

const COARSENED: &str = "This device cannot keep up, so it is using coarser meshes for now.";

pub struct Rig {
    /// `None` while the exhibit has nothing for an engine to play.
    pub model: Option<Model>,
    /// What there is to tell the reader.
    pub(super) news: RwSignal<String>,
    pub(super) job_queue: Rc<JobQueue>,
    /// The name of the file that is being read.
    pub(super) file_name: Option<String>,
    id: &'static str,
    player: Option<Rc<Player>>,
    audio: Rc<Audio>,
    surface: Rc<Surface>,
    slot: u32,
    /// How often the patch is to swing each second, in slow motion.
    slowed_to: Option<f64>,
}

impl Rig {
    pub(super) fn new(audio: &Rc<Audio>, surface: &Rc<Surface>, id: &'static str, slot: u32) -> Self {
        Self {
            model: None,
            news: RwSignal::default(),
            job_queue: Rc::default(),
            file_name: None,
            id,
            player: None,
            audio: Rc::clone(audio),
            surface: Rc::clone(surface),
            slot,
            slowed_to: None,
        }
    }

    /// Whatever rings carries on into the new patch.
    pub fn load(&mut self, patch: Patch) {
        let Some(program) = bridge::compile(&patch) else { return self.unload() };
        self.load_compiled(patch, program);
    }

    pub fn load_compiled(&mut self, patch: Patch, program: Program) {
        self.player_for(&program).load(program.clone());
        let mut model = Model::of(patch, program, 1);
        if let Some(old) = self.model.take().filter(|old| old.rest.len() == model.rest.len()) {
            (model.snapshot, model.tape) = (old.snapshot, old.tape);
        }
        self.model = Some(model);
        self.slow_to(self.slowed_to);
    }

    /// Plays a scene. The model is of the first thing in it.
    pub fn load_scene(&mut self, staged: Staged, name: &str) {
        let mut patch = Patch::from(staged.patch);
        patch.name = name.into();
        self.player_for(&staged.program).load_device(staged.program.clone(), staged.stage);
        self.model = Some(Model::of(patch, staged.program, 1));
        self.slow_to(self.slowed_to);
    }

    /// Strikes an encoded device, which from now on plays in the patch's place.
    pub fn play_device(&self, blueprint: Vec<u8>) {
        if let (Some(player), Some(model)) = (&self.player, &self.model) {
            player.load_device(model.program.clone(), blueprint);
            player.send(Command::Strike { velocity: 1.0 });
        }
    }

    pub fn is_moving(&self) -> bool {
        self.model.as_ref().is_some_and(|model| model.snapshot.is_moving())
    }

    /// Puts a query in the page's address, and copies that.
    pub fn share(&self, query: &str) {
        let address = format!("?{query}#{}", self.id);
        _ = window()
            .history()
            .map(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address)));
        self.say("The page’s address now holds these settings.".into());
        let news = self.news;
        dom::copy(&window().location().href().unwrap_or_default(), move || {
            news.set("Link copied. It holds these settings.".into())
        });
    }

    fn player_for(&mut self, program: &Program) -> &Player {
        self.player.get_or_insert_with(|| {
            let player = Player::new(&self.audio, self.slot, program.clone(), 1, true);
            player.on_change(dom::thunk(&self.surface, |surface| surface.refresh()));
            player
        })
    }

    /// The reply comes to [`Exhibit::receive`](super::Exhibit::receive).
    pub fn ask(&self, job: Job) {
        self.job_queue.ask(job, None);
    }

    pub fn say(&self, news: String) {
        dom::show(self.news, news);
    }

    pub fn pick_file(&self) {
        dom::find(&format!("#{} [type=file]", self.id)).into_iter().for_each(|picker| picker.click());
    }

    /// The name of the file that was being read, if there was one and it `is_done`.
    pub fn take_file_name(&mut self, is_done: bool) -> Option<String> {
        self.file_name.take_if(|_| is_done)
    }

    pub fn unload(&mut self) {
        self.stop();
        self.model = None;
    }

    pub fn stop(&self) {
        self.player.iter().for_each(|player| player.stop());
    }

    pub fn send(&self, command: Command) {
        self.player.iter().for_each(|player| player.send(command));
    }

    /// Lets go from a shape, given as each mass's displacement.
    pub fn release(&self, shape: Vec<[f32; 3]>) {
        if let Some(player) = &self.player {
            player.release(shape);
        }
    }

    pub fn is_slow(&self) -> bool {
        self.slowed_to.is_some()
    }

    pub fn slow_to(&mut self, hz: Option<f64>) {
        self.slowed_to = hz;
        let speed = hz.zip(self.model.as_ref()).map_or(1.0, |(hz, model)| hz / model.program.pitch_hz());
        self.send(Command::SlowMotion { speed: speed as f32 });
    }

    /// Returns whether there will be more to draw.
    pub(super) fn poll(&mut self, seconds: f64) -> bool {
        let (Some(player), Some(model)) = (&self.player, &mut self.model) else { return false };
        let (snapshot, is_moving) = player.poll(seconds);
        let fits = |poses: &[[f32; 3]]| !poses.is_empty() && poses.len().is_multiple_of(model.rest.len());
        // A scene of several things has no poses.
        if let Some(snapshot) = snapshot.filter(|it| it.objects.len() > 1 || fits(&it.voices[0].poses)) {
            if snapshot.is_coarsened != model.snapshot.is_coarsened {
                dom::show(self.news, if snapshot.is_coarsened { COARSENED } else { "" }.into());
            }
            model.receive(snapshot);
        }
        is_moving
    }
}
