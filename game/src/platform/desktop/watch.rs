//! Notices when the content folder changes.
//!
//! It looks, rather than waits for the system's events: those differ with every editor's way of
//! saving, and never come from a network drive or a folder that was replaced.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use coyote_content::Content;

use crate::platform::Outside;

const INTERVAL: Duration = Duration::from_millis(250);

type Listing = Vec<(PathBuf, SystemTime, u64)>;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        look.run_if(resource_exists::<Watch>).run_if(on_real_timer(INTERVAL)),
    );
}

#[derive(Resource)]
struct Watch {
    folder: PathBuf,
    listing: Listing,
}

/// Follows the changes of `folder` from now on.
pub fn watch(world: &mut World, folder: Option<PathBuf>) {
    folder
        .into_iter()
        .for_each(|folder| world.insert_resource(Watch { listing: list(&folder), folder }));
}

fn list(folder: &Path) -> Listing {
    let entries = ["", "fighters", "arenas", "items", "figures", "places"]
        .into_iter()
        .flat_map(|part| folder.join(part).read_dir())
        .flatten()
        .flatten();
    let describe = |path: PathBuf| {
        let file = path
            .metadata()
            .ok()
            .filter(|_| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron")))?;
        Some((path, file.modified().ok()?, file.len()))
    };
    entries.filter_map(|entry| describe(entry.path())).collect()
}

fn look(mut commands: Commands, mut watch: ResMut<Watch>) {
    let listing = list(&watch.folder);
    if listing != watch.listing {
        watch.listing = listing;
        commands.trigger(Outside::Content(Content::from_dir(&watch.folder).map(Box::new)));
    }
}
