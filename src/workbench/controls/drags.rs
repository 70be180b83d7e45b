//! What a drag on the board does with each tool.

use glam::{DVec3, Vec2};
use sproing_core::Command;

use crate::workbench::model::aiming::{aim, snap_angle, turn};
use crate::workbench::model::arranging::move_selection;
use crate::workbench::model::{MAX_PULL_FACTOR, Part, Selection, Tool, UndoStep};
use crate::workbench::state::{Compiler, Cursor, Document, Drag, Editor, PartDrag, Sound, Toolbox, Viewport};

pub struct Drags {
    pub document: &'static Document,
    pub toolbox: &'static Toolbox,
    pub compiler: &'static Compiler,
    pub sound: &'static Sound,
    pub viewport: &'static Viewport,
    pub cursor: &'static Cursor,
    pub editor: &'static Editor,
}

impl Drags {
    /// Decides what a press on a part, or on the background, becomes once it has moved.
    pub fn begin(&self, target: Option<Part>, has_shift: bool) {
        let tool = self.toolbox.tool();
        let drag = match target {
            None if tool == Tool::Select && has_shift => Drag::Boxing(self.document.selection()),
            None if tool == Tool::Select => Drag::Boxing(Selection::new()),
            None if has_shift => Drag::Panning,
            None => Drag::Orbiting,
            Some(Part::Mass(mass)) if tool.joins_masses() => {
                self.cursor.set_first_end(Some(mass));
                Drag::Joining
            }
            Some(Part::Mass(mass)) if tool == Tool::Pluck && !self.document.patch().masses[mass].fixed => {
                self.pluck_or_orbit(mass)
            }
            Some(part) => Drag::Moving(self.pick_up(part, has_shift)),
        };
        self.cursor.begin_drag(self.cursor.drag_start(), drag);
    }

    fn pluck_or_orbit(&self, mass: usize) -> Drag {
        if self.editor.allows_pluck(mass) { Drag::Plucking(mass) } else { Drag::Orbiting }
    }

    /// A part that is already selected brings the rest of the selection along.
    fn pick_up(&self, mut part: Part, has_shift: bool) -> PartDrag {
        let mut selection = self.document.selection();
        if !has_shift && !selection.contains(&part) {
            selection.clear();
        }
        selection.insert(part);
        self.document.select(selection);

        let scene = self.viewport.scene();
        let mut start_draft = self.document.draft().clone();
        // A spring is moved by its ends.
        if let Part::Spring(spring) = part {
            start_draft.selection.extend(scene.spring_ends[spring].map(Part::Mass));
            part = Part::Mass(scene.mass_of(part));
        }
        PartDrag { part, start_position: scene.position(part, &self.viewport.camera()), start_draft }
    }

    /// The pointer has gone from `previous` to `point`.
    pub fn follow(&self, previous: Vec2, point: Vec2) {
        let start = self.cursor.drag_start();
        match self.cursor.drag() {
            Drag::Panning => self.viewport.move_camera(|camera| camera.pan(point - previous)),
            Drag::Orbiting => self.viewport.move_camera(|camera| camera.orbit_or_pan(point - previous)),
            Drag::Boxing(mut selection) => {
                selection.extend(self.viewport.scene().parts_in_box(&self.viewport.camera(), start, point));
                self.document.select(selection);
            }
            Drag::Plucking(mass) => self.pull(mass, point - start),
            Drag::Moving(drag) => self.move_part(drag, point - start),
            Drag::None | Drag::Pressing(_) | Drag::Joining => {}
        }
    }

    /// Motion is drawn larger than life, so the real displacement is smaller than the drag.
    fn pull(&self, mass: usize, pixels: Vec2) {
        let camera = self.viewport.camera();
        let rest = self.viewport.scene().positions[mass];
        let shown = camera.unproject(camera.project(rest) + pixels, rest, camera.aiming_axis()) - rest;
        let displacement = self.compiler.compiled().map_or(DVec3::ZERO, |compiled| {
            (shown / compiled.shown_pull_metres).clamp_length_max(MAX_PULL_FACTOR) * compiled.pull_metres
        });
        self.sound.send(Command::Hold { mass: mass as u32, displacement: displacement.as_vec3().into() });
    }

    /// A mass moves with the selection. An exciter or a microphone goes round its mass.
    fn move_part(&self, drag: PartDrag, pixels: Vec2) {
        let PartDrag { part, start_position, start_draft: mut draft } = drag;
        let camera = self.viewport.camera();
        let snaps = self.toolbox.snaps();
        let point = camera.project(start_position) + pixels;
        if let Part::Mass(_) = part {
            let wanted = camera.unproject(point, start_position, camera.grid_axis());
            let position = if snaps { camera.snap(wanted) } else { wanted };
            move_selection(&mut draft, position - start_position);
        } else {
            let mass = self.viewport.scene().mass_position(part);
            let wanted = camera.unproject(point, mass, camera.aiming_axis()) - mass;
            let offset =
                turn(wanted, camera.aiming_axis(), |angle| if snaps { snap_angle(angle) } else { angle });
            aim(&mut draft, part, mass, offset);
        }
        self.viewport.stop_fitting();
        self.editor.commit(draft, UndoStep::Gesture);
    }
}
