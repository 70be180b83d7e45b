//! What the board shows: its canvas, the camera, and the scene in front of it.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use glam::{DVec3, Vec2};
use leptos::prelude::*;
use sproing_core::dsp::ease;

use super::compiler::Compiler;
use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::toolbox::Toolbox;
use crate::browser::dom;
use crate::diagram::Surface;
use crate::workbench::model::position::round_off;
use crate::workbench::model::{Camera, Outline, Part, Scene, Tool};

/// The factor by which a button or a key zooms.
pub const ZOOM_STEP: f32 = 1.4;
/// The reach of the tools that place masses. With more, one could not be put a step of the grid from another.
const PLACING_REACH_PIXELS: f32 = 12.0;
const SETTLING_SECONDS: f64 = 0.35;

pub struct Viewport {
    document: &'static Document,
    toolbox: &'static Toolbox,
    compiler: &'static Compiler,
    surface: Rc<Surface>,
    scene: RefCell<Scene>,
    /// It is worked out when it is first drawn.
    outline: RefCell<Option<Rc<Outline>>>,
    /// Where the masses were before a new spring pulled them taut, and when that was.
    settling: RefCell<Option<(Vec<DVec3>, f64)>>,
    camera: Cell<Camera>,
    /// Whether the view follows the patch when the board changes size. Panning or zooming ends that.
    is_fitted: Cell<bool>,
    /// Whether the view was fitted before it was known where the masses rest.
    awaits_rest_shape: Cell<bool>,
    is_3d: RwSignal<bool>,
}

impl Viewport {
    pub fn start(
        surface: Rc<Surface>,
        document: &'static Document,
        toolbox: &'static Toolbox,
        compiler: &'static Compiler,
    ) -> &'static Self {
        let viewport = for_page_lifetime(Self {
            document,
            toolbox,
            compiler,
            surface,
            scene: RefCell::new(Scene::new(&document.patch())),
            outline: RefCell::default(),
            settling: RefCell::default(),
            camera: Cell::new(Camera::START),
            is_fitted: Cell::new(true),
            awaits_rest_shape: Cell::new(false),
            is_3d: RwSignal::new(false),
        });
        document.on_patch_change(|| viewport.rebuild_scene());
        document.on_selection_change(|| viewport.redraw());
        compiler.on_result(|| viewport.follow_compiler());
        viewport
    }

    pub fn surface(&self) -> &Rc<Surface> {
        &self.surface
    }

    /// The borrow must end before the document or the tool is changed.
    pub fn scene(&self) -> Ref<'_, Scene> {
        self.scene.borrow()
    }

    pub fn camera(&self) -> Camera {
        self.camera.get()
    }

    pub fn is_3d(&self) -> ReadSignal<bool> {
        self.is_3d.read_only()
    }

    pub fn redraw(&self) {
        self.surface.refresh();
    }

    fn follow_compiler(&self) {
        self.rebuild_scene();
        if self.awaits_rest_shape.take() && self.is_fitted.get() && !self.shows_whole_patch() {
            self.fit();
        }
    }

    /// Plucking happens in the rest shape, and building where the masses were put.
    pub fn rebuild_scene(&self) {
        let mut scene = Scene::new(&self.document.patch());
        if self.toolbox.tool() == Tool::Pluck
            && let Some(compiled) = self.compiler.compiled_for(&scene.patch)
        {
            scene.positions.clone_from(&compiled.rest_positions);
        }
        let old = self.scene.replace(scene);
        let scene = self.scene();
        if !Rc::ptr_eq(&old.patch, &scene.patch) {
            self.outline.take();
            let has_new_spring = scene.spring_ends.len() == old.spring_ends.len() + 1
                && scene.positions.len() == old.positions.len();
            self.settling.replace(
                (has_new_spring && !dom::prefers_reduced_motion())
                    .then(|| (old.positions, dom::seconds_now())),
            );
        }
        self.redraw();
    }

    pub fn outline(&self) -> Rc<Outline> {
        Rc::clone(self.outline.borrow_mut().get_or_insert_with(|| Rc::new(Outline::of(&self.scene()))))
    }

    /// Where to draw the masses, while they are on their way to a taut shape.
    pub fn settling_positions(&self) -> Option<Vec<DVec3>> {
        let mut settling = self.settling.borrow_mut();
        settling.take_if(|(_, since)| dom::seconds_now() - *since > SETTLING_SECONDS);
        let (from, since) = settling.as_ref()?;
        let share = f64::from(ease(((dom::seconds_now() - since) / SETTLING_SECONDS) as f32));
        Some(from.iter().zip(&self.scene().positions).map(|(from, to)| from.lerp(*to, share)).collect())
    }

    /// The part within `reach` pixels of a point that the present tool would act on.
    pub fn part_within(&self, reach: f32, point: Vec2) -> Option<Part> {
        let tool = self.toolbox.tool();
        self.scene().hit(&self.camera(), point, reach, |part| tool.can_target(part))
    }

    /// The same, but with less reach if the tool places masses.
    pub fn part_to_tap(&self, reach: f32, point: Vec2) -> Option<Part> {
        let reach = if self.toolbox.tool().places_masses() { PLACING_REACH_PIXELS } else { reach };
        self.part_within(reach, point)
    }

    /// Where a mass placed at this point would go. It is as deep as the last selected mass, or else the first mass.
    pub fn position_for_new_mass(&self, point: Vec2) -> DVec3 {
        let draft = self.document.draft();
        let guide = draft.selection.iter().rev().find_map(|part| part.as_mass()).unwrap_or(0);
        let through = draft.patch.masses.get(guide).map_or(DVec3::ZERO, |mass| mass.position.into());
        let camera = self.camera();
        let position = camera.unproject(point, through, camera.grid_axis());
        if self.toolbox.snaps() { camera.snap(position) } else { round_off(position) }
    }

    pub fn move_camera(&self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera();
        change(&mut camera);
        self.camera.set(camera);
        self.stop_fitting();
        dom::show(self.is_3d, camera.is_3d());
        self.redraw();
    }

    /// Zooms about the middle of the board.
    pub fn zoom(&self, factor: f32) {
        self.move_camera(|camera| camera.zoom(factor, camera.middle()));
    }

    pub fn toggle_3d(&self) {
        self.move_camera(|camera| camera.set_3d(!camera.is_3d()));
        self.fit();
    }

    pub fn fit(&self) {
        self.move_camera(|camera| camera.fit(&self.scene().positions_to_fit()));
        self.is_fitted.set(true);
    }

    /// From now on the camera stays as it is when the board changes size.
    pub fn stop_fitting(&self) {
        self.is_fitted.set(false);
    }

    /// Fits the patch, in 3D if it has depth.
    pub fn reset_view(&self) {
        self.move_camera(|camera| camera.set_3d(self.scene().has_depth()));
        self.fit();
        self.awaits_rest_shape.set(self.compiler.is_busy());
    }

    /// Whether every mass is on the board, and the view is 3D just if the patch has depth.
    pub fn shows_whole_patch(&self) -> bool {
        let camera = self.camera();
        let scene = self.scene();
        let is_on_board = |point: Vec2| point.min_element() > 0.0 && point.cmplt(camera.size).all();
        camera.project_all(&scene.positions).into_iter().all(is_on_board)
            && scene.has_depth() == camera.is_3d()
    }

    pub fn resize(&self, size: Vec2) {
        if self.camera().size != size {
            self.camera.update(|camera| Camera { size, ..camera });
            if self.is_fitted.get() {
                self.fit();
            }
        }
    }
}
