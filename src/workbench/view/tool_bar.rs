//! The row of tools, and the hint for the chosen one.

use leptos::prelude::*;

use super::button::{Button, Icon};
use crate::workbench::model::Tool;
use crate::workbench::state::{Editor, Toolbox};

#[component]
pub fn ToolBar(toolbox: &'static Toolbox, editor: &'static Editor) -> AnyView {
    let chosen = toolbox.tool_signal();
    let button = |tool: Tool| {
        let pressed = Signal::derive(move || chosen.get() == tool);
        view! { <Button label=tool.name() icon=icon(tool) pressed on_press=move || editor.choose_tool(tool) /> }
    };
    view! {
        <div class="tools" role="group" aria-label="Tools">
            {Tool::ALL.into_iter().map(button).collect_view()}
        </div>
        <p class="hint">{move || chosen.get().hint()}</p>
    }
    .into_any()
}

fn icon(tool: Tool) -> Icon {
    match tool {
        Tool::Pluck => Icon::Pluck,
        Tool::Select => Icon::Select,
        Tool::Mass => Icon::Mass,
        Tool::Anchor => Icon::Anchor,
        Tool::Spring => Icon::Spring,
        Tool::Contact => Icon::Contact,
        Tool::Mallet => Icon::Mallet,
        Tool::Plectrum => Icon::Plectrum,
        Tool::Bow => Icon::Bow,
        Tool::Mic => Icon::Mic,
    }
}
