//! Solves each built-in object into the folder that is given, so that the site can play it at once.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use sproing_elements::{Effort, solve};
use sproing_shapes::{OBJECTS, Vibrations};

const THREADS: usize = 2;

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

fn main() -> Outcome {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: solve-objects FOLDER")?);
    fs::create_dir_all(&folder)?;
    thread::scope(|scope| {
        let folder = &folder;
        let workers: Vec<_> =
            (0..THREADS).map(|first| scope.spawn(move || solve_share(first, folder))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().map_err(|_| "a thread panicked")?)
    })
}

/// The files are numbered, so that in order of name they are in the catalogue's order.
fn solve_share(first: usize, folder: &Path) -> Outcome {
    for (index, object) in OBJECTS.iter().enumerate().skip(first).step_by(THREADS) {
        let vibrations =
            solve(&(object.mesh)(), Vibrations::USUAL_POISSONS_RATIO, Effort::for_object(object))?;
        let bytes = postcard::to_allocvec(&vibrations).map_err(|error| error.to_string())?;
        fs::write(folder.join(format!("{index:02}-{}.modes", object.name)), bytes)?;
    }
    Ok(())
}
