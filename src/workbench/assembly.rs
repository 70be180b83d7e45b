//! Makes the parts of the workbench, from the bottom up. Each can be given only those made before it, so this
//! file is the whole map of what depends on what.

use std::rc::Rc;

use super::controls::{BoardKeys, Drags, Pointer, Shortcuts, Taps};
use super::drawing::{Board, Meters};
use super::state::{
    Compiler, Cursor, Document, Editor, Exporter, FileOpener, Library, Messages, ModeFinder, Opener,
    Partials, Recorder, Renderer, Song, Sound, SoundIn, Toolbox, Viewport, for_page_lifetime,
};
use crate::audio::Audio;
use crate::diagram::Surface;

/// The parts that `layout.rs` puts on the page. No part or component is given this.
pub struct Assembly {
    pub messages: &'static Messages,
    pub document: &'static Document,
    pub toolbox: &'static Toolbox,
    pub compiler: &'static Compiler,
    pub sound: &'static Sound,
    pub viewport: &'static Viewport,
    pub library: &'static Library,
    pub editor: &'static Editor,
    pub exporter: &'static Exporter,
    pub song: &'static Song,
    pub renderer: &'static Renderer,
    pub recorder: &'static Recorder,
    pub sound_in: &'static SoundIn,
    pub partials: &'static Partials,
    pub mode_finder: &'static ModeFinder,
    pub opener: &'static Opener,
    pub file_opener: &'static FileOpener,
    pub pointer: &'static Pointer,
    pub shortcuts: &'static Shortcuts,
    pub meters: &'static Meters,
    pub board: &'static Board,
}

/// `None` if the browser gives no canvas.
pub fn assemble(audio: &Rc<Audio>) -> Option<Assembly> {
    let board_surface = Surface::new(true)?;
    let meters_surface = Surface::new(false)?;

    // These know no other part.
    let messages = Messages::start();
    let document = Document::start();
    let toolbox = Toolbox::start();

    // These keep the document compiled, sounding, in view and stored.
    let compiler = Compiler::start(document);
    let sound = Sound::start(audio, document, compiler);
    let viewport = Viewport::start(board_surface, document, toolbox, compiler);
    let cursor = Cursor::start(document, sound, viewport);
    let library = Library::start(document);

    // These do what the visitor asks for.
    let editor =
        for_page_lifetime(Editor { messages, document, toolbox, compiler, viewport, cursor, library });
    let exporter = Exporter::start(messages, document, library);
    let song = Song::start(messages, document, compiler, sound);
    let renderer = Renderer::start(messages, document, compiler, song);
    let recorder = Recorder::start(audio, messages, document);
    let sound_in = SoundIn::start(audio, messages, compiler, sound);
    let partials = Partials::start(editor);
    let mode_finder = ModeFinder::start(document, sound, viewport);
    let opener = for_page_lifetime(Opener { messages, document, sound, viewport, library, editor, song });
    let file_opener = FileOpener::start(messages, document, song, opener, sound_in);

    // These turn events into commands.
    let taps =
        for_page_lifetime(Taps { messages, document, toolbox, compiler, sound, viewport, cursor, editor });
    let drags = for_page_lifetime(Drags { document, toolbox, compiler, sound, viewport, cursor, editor });
    let pointer = Pointer::start(viewport, cursor, taps, drags);
    let board_keys =
        for_page_lifetime(BoardKeys { messages, document, toolbox, viewport, cursor, editor, taps });
    let shortcuts = for_page_lifetime(Shortcuts { document, editor, exporter, board_keys });

    // These draw.
    let meters = Meters::start(meters_surface, messages, compiler, sound, song);
    let board = for_page_lifetime(Board {
        document,
        toolbox,
        compiler,
        sound,
        viewport,
        cursor,
        meters,
        stroboscope: Default::default(),
    });

    Some(Assembly {
        messages,
        document,
        toolbox,
        compiler,
        sound,
        viewport,
        library,
        editor,
        exporter,
        song,
        renderer,
        recorder,
        sound_in,
        partials,
        mode_finder,
        opener,
        file_opener,
        pointer,
        shortcuts,
        meters,
        board,
    })
}
