//! Names the field in which two states differ, by what serde makes of them.

use serde::Serialize;
use serde_json::Value;

/// `None` if JSON cannot hold the states, or shows no difference.
pub(crate) fn find(ours: &impl Serialize, theirs: &impl Serialize) -> Option<String> {
    let path = path(&serde_json::to_value(ours).ok()?, &serde_json::to_value(theirs).ok()?)?;
    Some(if path.is_empty() { "state".to_owned() } else { path.trim_start_matches('.').to_owned() })
}

fn path(ours: &Value, theirs: &Value) -> Option<String> {
    let inner = match (ours, theirs) {
        _ if ours == theirs => return None,
        (Value::Object(ours), Value::Object(theirs)) => ours
            .iter()
            .find_map(|(key, ours)| Some(format!(".{key}{}", path(ours, theirs.get(key)?)?))),
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            let mut pairs = ours.iter().zip(theirs).enumerate();
            pairs.find_map(|(index, (ours, theirs))| {
                Some(format!("[{index}]{}", path(ours, theirs)?))
            })
        }
        _ => None,
    };
    Some(inner.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_deepest_field_that_both_have_is_named() {
        let ours = json!({"ships": [{"fuel": 1}, {"fuel": 2}], "wind": "Calm"});
        for (theirs, field) in [
            (ours.clone(), None),
            (json!({"ships": [{"fuel": 1}, {"fuel": 3}], "wind": "Calm"}), Some("ships[1].fuel")),
            (json!({"ships": [{"fuel": 1}], "wind": "Calm"}), Some("ships")),
            (json!({"ships": ours["ships"], "wind": {"Gust": 2}}), Some("wind")),
            (json!(7), Some("state")),
        ] {
            assert_eq!(find(&ours, &theirs).as_deref(), field);
        }
    }
}
