//! What a tap on the board does with each tool. Enter does the same at the keyboard's cursor.

use glam::Vec2;
use sproing_core::Command;

use crate::workbench::model::aiming::likely_direction;
use crate::workbench::model::building::{self, ExciterKind, MassKind, SpringKind};
use crate::workbench::model::{Part, Tool};
use crate::workbench::state::{Compiler, Cursor, Document, Editor, Messages, Sound, Toolbox, Viewport};

/// How near a part a click must be. Enter has the same reach.
pub const CLICK_REACH_PIXELS: f32 = 17.0;
/// How far from its mass a new microphone stands.
const MIC_PIXELS: f64 = 62.0;

pub struct Taps {
    pub messages: &'static Messages,
    pub document: &'static Document,
    pub toolbox: &'static Toolbox,
    pub compiler: &'static Compiler,
    pub sound: &'static Sound,
    pub viewport: &'static Viewport,
    pub cursor: &'static Cursor,
    pub editor: &'static Editor,
}

impl Taps {
    /// `target` is the part under the point. A tap that the tool has no use for selects it.
    pub fn tap(&self, point: Vec2, target: Option<Part>, extends_selection: bool) {
        let first_end = self.cursor.first_end();
        self.cursor.set_first_end(None);
        match (self.toolbox.tool(), target) {
            (Tool::Pluck, Some(Part::Mass(mass))) if !self.document.patch().masses[mass].fixed => {
                self.pluck(mass)
            }
            (Tool::Mass, None) => self.add_mass(point, MassKind::Free),
            (Tool::Anchor, None) => self.add_mass(point, MassKind::Anchor),
            (Tool::Spring, Some(Part::Mass(mass))) => self.choose_end(first_end, mass, SpringKind::Ordinary),
            (Tool::Contact, Some(Part::Mass(mass))) => self.choose_end(first_end, mass, SpringKind::Contact),
            (Tool::Mallet, Some(Part::Mass(mass))) => self.add_exciter(mass, ExciterKind::Mallet),
            (Tool::Plectrum, Some(Part::Mass(mass))) => self.add_exciter(mass, ExciterKind::Plectrum),
            (Tool::Bow, Some(Part::Mass(mass))) => self.add_exciter(mass, ExciterKind::Bow),
            (Tool::Mic, Some(Part::Mass(mass))) => self.add_mic(mass),
            _ if extends_selection => self.editor.toggle_selected(target),
            _ => self.editor.select(target),
        }
    }

    fn pluck(&self, mass: usize) {
        if !self.editor.allows_pluck(mass) {
            return;
        }
        let metres = self.compiler.compiled().map_or(0.0, |compiled| compiled.pull_metres);
        let displacement = (likely_direction(&self.document.patch(), mass) * metres).as_vec3().into();
        self.sound.send(Command::Hold { mass: mass as u32, displacement });
        self.sound.send(Command::LetGo { mass: mass as u32 });
    }

    fn add_mass(&self, point: Vec2, kind: MassKind) {
        let position = self.viewport.position_for_new_mass(point);
        self.editor.add(|draft| building::add_mass(draft, position, kind));
    }

    /// Each mass that is tapped starts the next spring, so a chain takes one tap for each mass. A tap on the
    /// background ends the chain.
    fn choose_end(&self, first_end: Option<usize>, mass: usize, kind: SpringKind) {
        let is_joined = match first_end {
            Some(from) if from != mass => {
                self.editor.add(|draft| building::add_spring(draft, from, mass, kind))
            }
            _ => false,
        };
        self.cursor.set_first_end(Some(mass));
        if !is_joined {
            let name = Part::Mass(mass).describe(&self.document.patch());
            self.messages.announce(format!("From {name}. Now choose the other end."));
        }
    }

    fn add_exciter(&self, mass: usize, kind: ExciterKind) {
        self.editor.add(|draft| building::add_exciter(draft, mass, kind));
    }

    fn add_mic(&self, mass: usize) {
        let metres = MIC_PIXELS / self.viewport.camera().scale;
        self.editor.add(|draft| building::add_mic(draft, mass, metres));
    }
}
