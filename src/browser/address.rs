//! The address of a page, as people type it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

const NOT_IN_A_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%');

/// An `http`, `https` or `file` URL. It may also be given as a file's path, or with no scheme.
#[derive(Debug, Clone, PartialEq)]
pub struct Address(String);

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Some((scheme, _)) = text.split_once("://") {
            return match scheme.to_lowercase().as_str() {
                "http" | "https" | "file" => Ok(Self(text.into())),
                _ => Err("it must start with http://, https:// or file://".into()),
            };
        }
        if let Some(path) = std::path::absolute(text).ok().filter(|path| path.is_file()) {
            return Ok(Self::of_file(&path));
        }
        let host = text.split(['/', ':', '?', '#']).next().unwrap_or_default();
        let is_name = host.chars().all(|c| c.is_alphanumeric() || "-.".contains(c));
        let is_page = host.ends_with(".html") || host.ends_with(".htm");
        if host == "localhost" || host.parse::<std::net::Ipv4Addr>().is_ok() {
            Ok(Self(format!("http://{text}")))
        } else if is_name && !is_page && host.trim_matches('.').contains('.') {
            Ok(Self(format!("https://{text}")))
        } else {
            Err("it is no web address, and no file that exists".into())
        }
    }
}

impl Address {
    fn of_file(path: &Path) -> Self {
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let path = utf8_percent_encode(path.trim_start_matches('/'), NOT_IN_A_PATH);
        Self(format!("file:///{path}"))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scheme_is_added_where_it_is_plain_which() {
        let url = |text: &str| text.parse::<Address>().ok().map(|address| address.0);
        assert_eq!(url("example.org/a?b").unwrap(), "https://example.org/a?b");
        assert_eq!(url("localhost:8000").unwrap(), "http://localhost:8000");
        assert_eq!(url("HTTP://example.org").unwrap(), "HTTP://example.org");
        assert!(url("Cargo.toml").unwrap().starts_with("file:///"));
        for wrong in ["", "wordle", "missing.html", "./gone", "javascript:alert(1)", "ftp://a.b"] {
            assert_eq!(url(wrong), None, "{wrong}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_files_name_stays_whole() {
        assert_eq!(Address::of_file(Path::new("/a b/#1.html")).0, "file:///a%20b/%231.html");
    }
}
