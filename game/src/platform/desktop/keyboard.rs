//! Reads the keyboard layout, so that keys can be labelled before any has been pressed.

/// Each key code's name, and the character that it types. Only X11 is asked; elsewhere the game
/// learns a key's character when it is pressed.
pub fn key_labels() -> Vec<(String, String)> {
    read_layout().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
fn read_layout() -> Option<Vec<(String, String)>> {
    None
}

#[cfg(target_os = "linux")]
fn read_layout() -> Option<Vec<(String, String)>> {
    use x11rb::protocol::xproto::ConnectionExt;

    /// The X11 keycode at which each row of the keyboard starts, and the names of its keys.
    const ROWS: [(u8, &str); 4] = [
        (20, "Minus Equal"),
        (24, "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight"),
        (38, "KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote"),
        (51, "Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash"),
    ];
    const FIRST_KEYCODE: u8 = ROWS[0].0;
    /// How many keycodes there are from `Minus` to `Slash`.
    const KEYCODE_COUNT: u8 = 42;

    let (display, _) = x11rb::connect(None).ok()?;
    let mapping = display.get_keyboard_mapping(FIRST_KEYCODE, KEYCODE_COUNT).ok()?.reply().ok()?;
    let with_character = |(keycode, name): (u8, &str)| {
        let index = usize::from(keycode - FIRST_KEYCODE) * usize::from(mapping.keysyms_per_keycode);
        // Within Latin-1, a keysym is its character's code point.
        let character = char::from(u8::try_from(*mapping.keysyms.get(index)?).ok()?);
        Some((name.to_owned(), character.to_string()))
    };
    let keys = ROWS.into_iter().flat_map(|(first, names)| (first..).zip(names.split(' ')));
    Some(keys.filter_map(with_character).collect())
}
