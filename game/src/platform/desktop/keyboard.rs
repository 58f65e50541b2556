//! What the keyboard's layout puts on its keys, before any has been pressed.

/// Keys by their names, each with what it types. Only X11 is asked; elsewhere they are learnt as
/// they are pressed.
pub fn key_signs() -> Vec<(String, String)> {
    ask().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
fn ask() -> Option<Vec<(String, String)>> {
    None
}

#[cfg(target_os = "linux")]
fn ask() -> Option<Vec<(String, String)>> {
    use x11rb::protocol::xproto::ConnectionExt;

    /// The key code at which each row starts, and its keys.
    const ROWS: [(u8, &str); 4] = [
        (20, "Minus Equal"),
        (24, "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight"),
        (38, "KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote"),
        (51, "Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash"),
    ];
    let (display, _) = x11rb::connect(None).ok()?;
    let map = display.get_keyboard_mapping(ROWS[0].0, 42).ok()?.reply().ok()?;
    let sign = |(code, name): (u8, &str)| {
        // A key's symbol is its letter's number, within Latin-1.
        let symbol = *map
            .keysyms
            .get(usize::from(code - ROWS[0].0) * usize::from(map.keysyms_per_keycode))?;
        Some((name.to_owned(), char::from(u8::try_from(symbol).ok()?).to_string()))
    };
    Some(
        ROWS.into_iter()
            .flat_map(|(first, names)| (first..).zip(names.split(' ')))
            .filter_map(sign)
            .collect(),
    )
}
