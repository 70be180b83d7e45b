//! What a tap with each tool does, and the commands that act on the selection.

use std::rc::Rc;

use glam::{DVec3, Vec2};
use leptos::prelude::*;
use sproing_core::{Bow, Command, Mallet, Plectrum};
use sproing_files::count;

use super::Bench;
use super::draft::{Part, all_parts, tidy};
use super::widgets::Icon;

const MIC_PIXELS: f64 = 62.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Pluck,
    Select,
    Mass,
    Anchor,
    Spring,
    Contact,
    Mallet,
    Plectrum,
    Bow,
    Mic,
}

/// In the order of [`Tool`]: each with its name, its icon and how to use it.
pub const TOOLS: [(Tool, &str, Icon, &str); 10] = [
    (
        Tool::Pluck,
        "Pluck",
        Icon::Pluck,
        "Pull a mass and let go, or play the keys. To change it, pick another tool.",
    ),
    (
        Tool::Select,
        "Select",
        Icon::Select,
        "Tap a part to inspect it, or drag to move it. Drag a box round several.",
    ),
    (Tool::Mass, "Mass", Icon::Mass, "Tap to place a mass."),
    (Tool::Anchor, "Anchor", Icon::Anchor, "Tap to place an anchor, which never moves."),
    (Tool::Spring, "Spring", Icon::Spring, "Drag from one mass or anchor to another, or tap them in turn."),
    (
        Tool::Contact,
        "Contact",
        Icon::Contact,
        "Join two with a spring that only pushes. It buzzes when its gap closes.",
    ),
    (
        Tool::Mallet,
        "Mallet",
        Icon::Mallet,
        "Tap the mass that each note should strike. Drag the mallet to aim it.",
    ),
    (Tool::Plectrum, "Plectrum", Icon::Plectrum, "Tap the mass that each note should pluck."),
    (
        Tool::Bow,
        "Bow",
        Icon::Bow,
        "Tap a mass, best near the end of a string. It sounds while a key is down.",
    ),
    (
        Tool::Mic,
        "Microphone",
        Icon::Mic,
        "Tap the mass to listen to. It hears motion toward and away from it.",
    ),
];

impl Tool {
    pub fn links(self) -> bool {
        matches!(self, Self::Spring | Self::Contact)
    }

    pub fn places(self) -> bool {
        matches!(self, Self::Mass | Self::Anchor)
    }

    /// Whether a tap or drag with this tool takes notice of a part.
    pub fn wants(self, part: Part) -> bool {
        match part {
            Part::Mass(_) => true,
            Part::Spring(_) => self == Self::Select,
            _ => !self.links() && !self.places(),
        }
    }
}

impl Bench {
    pub fn choose_tool(&self, tool: Tool) {
        self.let_go();
        self.tool.set(tool);
        self.tell(String::new());
        self.stage();
    }

    /// Where a new mass would go.
    pub fn landing(&self, at: Vec2) -> DVec3 {
        let (camera, draft) = (self.camera.get(), self.draft());
        let level = draft
            .selection
            .iter()
            .rev()
            .find_map(|part| if let Part::Mass(mass) = part { Some(*mass) } else { None });
        let through =
            draft.patch.masses.get(level.unwrap_or(0)).map_or(DVec3::ZERO, |mass| mass.position.into());
        let world = camera.world(at, through, camera.floor());
        if self.snaps.get_untracked() { camera.snap(world) } else { tidy(world) }
    }

    /// With `adds`, a part joins or leaves the selection.
    pub fn tap(self: &Rc<Self>, at: Vec2, target: Option<Part>, adds: bool) {
        let (tool, landing) = (self.tool.get_untracked(), self.landing(at));
        let from = self.hand.borrow_mut().link_from.take();
        let distance = MIC_PIXELS / self.camera.get().scale;
        let is_done = match (tool, target) {
            (Tool::Pluck, Some(Part::Mass(mass))) if !self.draft().patch.masses[mass].fixed => {
                return self.pluck(mass);
            }
            (Tool::Mass | Tool::Anchor, None) => {
                self.edit(|draft| draft.add_mass(landing, tool == Tool::Anchor))
            }
            (Tool::Spring | Tool::Contact, Some(Part::Mass(mass))) => {
                let is_joined = from.is_some_and(|from| {
                    from != mass && self.edit(|draft| draft.connect(from, mass, tool == Tool::Contact))
                });
                self.hand.borrow_mut().link_from = Some(mass).filter(|_| from != Some(mass));
                if !is_joined {
                    self.announcer.offer(format!(
                        "From {}. Now choose the other end.",
                        self.scene.borrow().name(Part::Mass(mass))
                    ));
                }
                is_joined
            }
            (Tool::Mallet, Some(Part::Mass(mass))) => {
                self.edit(|draft| draft.add_exciter(mass, |id, way| Mallet::new(id, way).into()))
            }
            (Tool::Plectrum, Some(Part::Mass(mass))) => {
                self.edit(|draft| draft.add_exciter(mass, |id, way| Plectrum::new(id, way).into()))
            }
            (Tool::Bow, Some(Part::Mass(mass))) => {
                self.edit(|draft| draft.add_exciter(mass, |id, way| Bow::new(id, way).into()))
            }
            (Tool::Mic, Some(Part::Mass(mass))) => self.edit(|draft| draft.add_mic(mass, distance)),
            _ => {
                let mut selection = if adds { self.draft().selection.clone() } else { Default::default() };
                let joining = target.filter(|part| !selection.remove(part));
                selection.extend(joining);
                self.select(selection);
                return self.announcer.offer(format!("{} selected", self.selection_in_words()));
            }
        };
        if is_done {
            self.announcer.offer(format!("{} added", self.selection_in_words()));
        }
        self.board.refresh();
    }

    fn pluck(&self, mass: usize) {
        let pull = self.compiled().map_or(0.0, |compiled| compiled.pull);
        let displacement = (self.draft().likely_direction(mass) * pull).as_vec3().into();
        self.send(Command::Hold { mass: mass as u32, displacement });
        self.send(Command::LetGo { mass: mass as u32 });
    }

    pub fn selection_in_words(&self) -> String {
        let draft = self.draft();
        match (draft.selection.first(), draft.selection.len()) {
            (None, _) => "Nothing".into(),
            (Some(&part), 1) => self.scene.borrow().name(part),
            (_, parts) => count(parts, "part"),
        }
    }

    pub fn select_all(self: &Rc<Self>) {
        let all = all_parts(&self.draft().patch).collect();
        self.select(all);
        self.announcer.offer(format!("{} selected", self.selection_in_words()));
    }

    pub fn delete(self: &Rc<Self>) {
        self.announcer.offer(format!("{} deleted", self.selection_in_words()));
        self.edit(|draft| {
            draft.delete();
            Ok(())
        });
    }

    pub fn duplicate(self: &Rc<Self>) {
        let offset = 2.0 * self.camera.get().stride(Vec2::Y);
        let is_done = self.edit(|draft| {
            draft.duplicate(offset);
            Ok(())
        });
        if is_done {
            self.announcer.offer(format!("{} added", self.selection_in_words()));
        }
    }

    /// Puts each mass where it rests. The sound does not change.
    pub fn settle(self: &Rc<Self>) {
        let scene = super::Scene::of(&self.draft().patch);
        let Some(rest) = self.compiled_like(&scene).map(|compiled| compiled.rest.clone()) else { return };
        self.edit(|draft| {
            let patch = draft.patch_mut();
            for (spring, &[from, to]) in patch.springs.iter_mut().zip(&scene.ends) {
                spring.rest_length.get_or_insert(scene.positions[from].distance(scene.positions[to]));
            }
            patch
                .masses
                .iter_mut()
                .zip(rest)
                .filter(|(mass, _)| !mass.fixed)
                .for_each(|(mass, rest)| mass.position = tidy(rest).into());
            Ok(())
        });
    }
}
