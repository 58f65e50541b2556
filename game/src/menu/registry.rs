//! Which system makes the page of each screen, and the page that is up.

use std::collections::HashMap;

use bevy::ecs::system::SystemId;
use bevy::prelude::*;

use super::action::MenuAction;
use super::cursor::{Cursor, TextField};
use super::page::{Item, Page};
use super::typing::{Draft, EditEnd};
use crate::flow::{AdvanceSet, Library, Notices, Screen};
use crate::platform::IS_WEB;
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PageRegistry>()
        .init_resource::<OpenPage>()
        .add_systems(Update, refresh.after(AdvanceSet));
}

/// The system that makes each screen's page.
#[derive(Resource, Default)]
struct PageRegistry(HashMap<Screen, SystemId<(), Page>>);

/// The current screen's page. During a match there is none.
#[derive(Resource, Default, PartialEq)]
pub struct OpenPage(pub Option<Page>);

/// Registers the system that makes the page of `screen`. It runs on every frame of that screen.
pub(super) fn add_page<M>(
    app: &mut App,
    screen: Screen,
    page: impl IntoSystem<(), Page, M> + 'static,
) {
    let system = app.register_system(page);
    app.world_mut().resource_mut::<PageRegistry>().0.insert(screen, system);
}

/// Makes the current screen's page again, and stores it if it has changed.
pub(super) fn refresh(world: &mut World) {
    let system =
        world.resource::<PageRegistry>().0.get(world.resource::<State<Screen>>().get()).copied();
    let page = system.map(|system| {
        world.run_system(system).expect("a screen opens only with what its page needs")
    });
    let mut cursor = world.resource_mut::<Cursor>();
    if let Some(page) = &page
        && !cursor.is_placed
    {
        cursor.is_placed = true;
        if let Some((row, column)) = page.chosen() {
            cursor.row = row;
            cursor.column = column;
        }
    }
    let page = page.map(|page| name_box(world.resource()).unwrap_or(page));
    let Notices { beside_menu, remarks, .. } = world.resource();
    let said = beside_menu.iter().chain(remarks.iter().map(|(remark, _)| remark));
    let notices = said
        .map(String::as_str)
        .chain(world.resource::<Library>().errors())
        .map(str::to_owned)
        .collect();
    world
        .resource_mut::<OpenPage>()
        .set_if_neq(OpenPage(page.map(|page| Page { notices, ..page })));
}

/// The box in which a name is typed, which takes the place of any screen's page. A browser has
/// a box of its own.
fn name_box(draft: &Draft) -> Option<Page> {
    let text = draft.shown_in(TextField::Name).filter(|_| !IS_WEB)?;
    let buttons = vec![
        Item::button(tr!("ok"), MenuAction::EndTyping(EditEnd::Enter)),
        Item::button(tr!("cancel"), MenuAction::EndTyping(EditEnd::Cancel)),
    ];
    Some(Page {
        heading: vec![tr!("heading-name")],
        subheading: TextField::Name.hint(),
        rows: vec![vec![Item { is_field: true, ..Item::label(text, None) }], buttons],
        ..default()
    })
}
