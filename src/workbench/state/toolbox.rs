//! The chosen tool, and whether it snaps.

use leptos::prelude::*;

use super::lifetime::for_page_lifetime;
use crate::workbench::model::Tool;

pub struct Toolbox {
    tool: RwSignal<Tool>,
    /// Whether masses keep to the grid, and aims to round angles.
    snaps: RwSignal<bool>,
}

impl Toolbox {
    pub fn start() -> &'static Self {
        for_page_lifetime(Self { tool: RwSignal::new(Tool::Pluck), snaps: RwSignal::new(true) })
    }

    pub fn tool(&self) -> Tool {
        self.tool.get_untracked()
    }

    pub fn tool_signal(&self) -> ReadSignal<Tool> {
        self.tool.read_only()
    }

    /// Only the editor calls this, since a change of tool must also end the gesture in hand.
    pub(super) fn set_tool(&self, tool: Tool) {
        self.tool.set(tool);
    }

    pub fn snaps(&self) -> bool {
        self.snaps.get_untracked()
    }

    pub fn snaps_signal(&self) -> ReadSignal<bool> {
        self.snaps.read_only()
    }

    pub fn toggle_snapping(&self) {
        self.snaps.set(!self.snaps());
    }
}
