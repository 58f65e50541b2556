//! Splits RON into tokens, however broken it is, so that code can be told from texts and comments.

/// A word or a number, a text in double quotes, or any one other character.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    /// Its byte offset in the file.
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.text.chars().all(is_word_char)
    }

    pub fn is_number(&self) -> bool {
        let unsigned = self.text.trim_start_matches(['-', '+']);
        unsigned.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Whether `next` follows it with no space between them.
    pub fn touches(&self, next: &Token) -> bool {
        self.end() == next.start
    }
}

/// The tokens of `text`, without its comments and ASCII white space.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = skip_blanks(rest);
        let start = text.len() - rest.len();
        let (token, after) = rest.split_at(token_length(rest)?);
        rest = after;
        Some(Token { start, text: token })
    })
}

fn is_word_char(letter: char) -> bool {
    letter.is_alphanumeric() || "_.+-".contains(letter)
}

fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some(length) = block_comment_length(text) {
            text = &text[length..];
        } else {
            return text;
        }
    }
}

/// Block comments nest. One that is never closed lasts to the end of `text`.
fn block_comment_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix("/*")?.as_bytes();
    let mut depth = 1;
    while depth > 0 && !rest.is_empty() {
        let (change, length) = match rest {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        depth += change;
        rest = &rest[length..];
    }
    Some(text.len() - rest.len())
}

fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    Some(if first == '"' {
        string_length(text).unwrap_or(text.len())
    } else if let Some(length) = raw_string_length(text) {
        length
    } else if is_word_char(first) {
        text.len() - text.trim_start_matches(is_word_char).len()
    } else {
        first.len_utf8()
    })
}

/// The length of the quoted text that `text` starts with, unless that is never closed.
pub(crate) fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((index, byte)) = bytes.next() {
        if byte == b'"' {
            return Some(index + 1);
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    None
}

/// The length of the raw string, such as `r#"a"#`, that `text` starts with.
fn raw_string_length(text: &str) -> Option<usize> {
    let hashed = text.strip_prefix('r')?;
    let quoted = hashed.trim_start_matches('#');
    let body = quoted.strip_prefix('"')?;
    let closer = format!("\"{}", &hashed[..hashed.len() - quoted.len()]);
    let after = body.split_once(&closer).map_or("", |(_, after)| after);
    Some(text.len() - after.len())
}
