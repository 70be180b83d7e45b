//! The editor. [`Bench`] holds its state, and each module adds one side of its behaviour.

mod camera;
mod draft;
mod fields;
mod gestures;
mod history;
mod inspector;
mod keys;
mod meters;
mod models;
mod modes;
mod numbers;
mod opening;
mod painter;
mod recorder;
mod saving;
mod scene;
mod song;
mod sound;
mod storage;
#[cfg(test)]
mod tests;
mod tools;
mod view;
mod widgets;

use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::host;
use web_sys::HtmlElement;

use self::camera::Camera;
use self::draft::{Draft, Home, Outcome, Part};
use self::history::History;
use self::scene::Scene;
use self::tools::Tool;
use crate::audio::Audio;
use crate::browser::dom;
use crate::diagram::{Announcer, Surface};
use crate::input::Input;

struct Bench {
    history: RefCell<History>,
    scene: RefCell<Scene>,
    camera: Cell<Camera>,
    /// Whether the view follows the patch when the board changes size. Panning or zooming ends that.
    is_fitted: Cell<bool>,
    hand: RefCell<gestures::Hand>,
    board: Rc<Surface>,
    audio: Rc<Audio>,
    input: Rc<Input>,
    announcer: Rc<Announcer>,
    sound: sound::Sound,
    meters: meters::Meters,
    modes: modes::Modes,
    inspector: inspector::Inspector,
    keeper: saving::Keeper,
    recorder: recorder::Recorder,
    song: song::Song,
    /// While a model is being filled with tetrahedra.
    modeller: RefCell<Option<crate::browser::worker_client::WorkerClient>>,
    tool: RwSignal<Tool>,
    snaps: RwSignal<bool>,
    is_3d: RwSignal<bool>,
    can_undo: RwSignal<bool>,
    can_redo: RwSignal<bool>,
    /// What came of the last action, if there is something to say.
    news: RwSignal<String>,
    is_bad_news: RwSignal<bool>,
}

pub fn mount(root: &HtmlElement, audio: &Rc<Audio>, input: &Rc<Input>) {
    let Some((board, meters)) = Surface::new(true).zip(Surface::new(false)) else { return };
    let draft = Draft::new(draft::blank(), Home::Address("workbench".into()));
    let bench = Rc::new(Bench {
        scene: RefCell::new(Scene::of(&draft.patch)),
        history: RefCell::new(History::new(draft)),
        camera: Cell::new(Camera::START),
        is_fitted: Cell::new(true),
        hand: RefCell::default(),
        board,
        audio: Rc::clone(audio),
        input: Rc::clone(input),
        announcer: Announcer::new(),
        sound: sound::Sound::default(),
        meters: meters::Meters::new(meters),
        modes: modes::Modes::default(),
        inspector: inspector::Inspector::new(),
        keeper: saving::Keeper::default(),
        recorder: recorder::Recorder::default(),
        song: song::Song::default(),
        modeller: RefCell::default(),
        tool: RwSignal::new(Tool::Pluck),
        snaps: RwSignal::new(true),
        is_3d: RwSignal::new(false),
        can_undo: RwSignal::new(false),
        can_redo: RwSignal::new(false),
        news: RwSignal::default(),
        is_bad_news: RwSignal::new(false),
    });
    let instrument = input.add_instrument(dom::bind(&bench, |bench, command| bench.send(command)));
    input.set_share_in_view(instrument, 1.0);
    view::mount(&bench, root, instrument);

    // Both stay "in view": on a phone, the meters are watched while the board is scrolled away.
    bench.board.in_view.set(true);
    let (moving, metering) = (Rc::clone(&bench), Rc::clone(&bench));
    bench.board.start(move |seconds| moving.frame(seconds));
    bench.meters.surface.in_view.set(true);
    bench.meters.surface.start(move |_| metering.paint_meters());
    bench.announcer.offer(String::new());
    keys::listen(&bench);
    saving::listen(&bench);
    opening::start(&bench);
}

impl Bench {
    fn draft(&self) -> Ref<'_, Draft> {
        Ref::map(self.history.borrow(), |history| &history.now)
    }

    fn edit(self: &Rc<Self>, change: impl FnOnce(&mut Draft) -> Outcome) -> bool {
        let draft = self.draft().clone();
        self.edit_from(draft, false, change)
    }

    /// Changes `draft` and makes it the present one, or else says why not. Changes that `continue` a gesture are
    /// undone together.
    fn edit_from(
        self: &Rc<Self>,
        mut draft: Draft,
        continues: bool,
        change: impl FnOnce(&mut Draft) -> Outcome,
    ) -> bool {
        let outcome = change(&mut draft);
        self.commit(draft, continues, outcome)
    }

    fn commit(self: &Rc<Self>, mut draft: Draft, continues: bool, outcome: Outcome) -> bool {
        // So that whatever is saved or shared can be opened again.
        if let Err(cause) =
            outcome.and_then(|()| host::check(&draft.patch).map_err(|error| sentence(&error.to_string())))
        {
            self.complain(cause);
            return false;
        }
        self.tell(String::new());
        if draft.patch == self.draft().patch {
            self.select(draft.selection);
            return true;
        }
        draft.home = match &self.draft().home {
            Home::Address(_) => Home::Shelf(storage::new_key()),
            home => home.clone(),
        };
        if draft::all_parts(&draft.patch).count() < draft::all_parts(&self.draft().patch).count() {
            self.let_go();
        }
        self.history.borrow_mut().record(draft, continues);
        self.follow_patch();
        true
    }

    fn select(&self, selection: BTreeSet<Part>) {
        self.history.borrow_mut().now.selection = selection;
        self.inspect();
        self.board.refresh();
    }

    fn step_history(self: &Rc<Self>, is_back: bool) {
        self.let_go();
        self.keep_now();
        let home = self.draft().home.clone();
        self.history.borrow_mut().step(is_back);
        self.tell(String::new());
        self.follow_patch();
        if !self.shows_everything() && self.draft().home != home {
            self.frame_patch();
        }
    }

    /// Brings everything into line with a changed patch.
    fn follow_patch(self: &Rc<Self>) {
        dom::show(self.can_undo, self.history.borrow().can_undo());
        dom::show(self.can_redo, self.history.borrow().can_redo());
        self.stage();
        self.inspect();
        self.compile();
        self.follow_with_modes();
        self.keep_soon();
    }

    /// Plucking happens in the rest shape, and building where the masses were put.
    fn stage(&self) {
        let mut scene = Scene::of(&self.draft().patch);
        if let Some(compiled) =
            self.compiled_like(&scene).filter(|_| self.tool.get_untracked() == Tool::Pluck)
        {
            scene.positions.clone_from(&compiled.rest);
        }
        self.scene.replace(scene);
        self.board.refresh();
    }

    fn look(&self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera.get();
        change(&mut camera);
        self.camera.set(camera);
        self.is_fitted.set(false);
        dom::show(self.is_3d, camera.orbit.is_some());
        self.board.refresh();
    }

    fn fit(&self) {
        self.look(|camera| camera.fit(&self.scene.borrow().landmarks()));
        self.is_fitted.set(true);
    }

    /// Fits the patch, in 3D if it has depth.
    fn frame_patch(&self) {
        self.look(|camera| camera.set_depth(self.scene.borrow().has_depth()));
        self.fit();
    }

    fn shows_everything(&self) -> bool {
        let (camera, scene) = (self.camera.get(), self.scene.borrow());
        let is_inside = |point: glam::Vec2| point.min_element() > 0.0 && point.cmplt(camera.size).all();
        scene.positions.iter().copied().map(camera.projection()).all(is_inside)
            && scene.has_depth() == camera.orbit.is_some()
    }

    fn tell(&self, news: String) {
        dom::show(self.is_bad_news, false);
        dom::show(self.news, news);
    }

    fn complain(&self, cause: String) {
        dom::show(self.is_bad_news, true);
        dom::show(self.news, cause);
    }
}

/// A message of the core's, without the `springs[3]: ` that only a file's reader needs.
fn sentence(message: &str) -> String {
    let cause = message
        .split_once("]: ")
        .filter(|(place, _)| !place.contains(' '))
        .map_or(message, |(_, cause)| cause);
    let mut sentence = format!("{cause}.");
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}
