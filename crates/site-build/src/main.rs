//! Finishes the site in Trunk's staging folder.
//!
//! Trunk leaves the two page modules there. This hook adds the other modules and the files of `www/`, under names
//! that change with their content, and then sets the lessons' prose into the pages.

mod assets;
mod folders;
mod import_names;
mod lesson;
mod live_reload;
mod markdown;
mod modules;
mod objects;
mod pages;
mod scripts;
mod site;
mod task;

use anyhow::Result;

use crate::folders::Folders;
use crate::site::Site;

fn main() -> Result<()> {
    let folders = Folders::from_trunk()?;
    let mut site = Site::new(&folders.staging);
    modules::add(&mut site, &folders)?;
    objects::add(&mut site, &folders)?;
    assets::add(&mut site, &folders)?;
    scripts::add(&mut site, &folders)?;
    pages::write(site, &folders)
}
