//! Dates as spreadsheets write them.

use jiff::civil::Date;

/// What a date could mean. The readings differ only for forms such as `01/02/2024`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Readings {
    pub day_first: Option<Date>,
    pub month_first: Option<Date>,
}

const PLAIN_FORMATS: [&str; 10] = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y",
    "%b %d %Y", "%B %d %Y",
];

/// Reads a date, with or without a time of day after it.
pub fn read(text: &str) -> Option<Readings> {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let text = without_time(text).replace(',', "");
    let plain = first_match(&text, &PLAIN_FORMATS);
    let readings = Readings {
        day_first: plain.or_else(|| first_match(&text, &["%d/%m/%Y", "%d-%m-%Y"])),
        month_first: plain.or_else(|| first_match(&text, &["%m/%d/%Y", "%m-%d-%Y"])),
    };
    readings.day_first.or(readings.month_first).map(|_| readings)
}

fn without_time(text: &str) -> &str {
    let time_start = text.find(':').and_then(|colon| text[..colon].rfind([' ', 'T']));
    &text[..time_start.unwrap_or(text.len())]
}

/// Tries each format with a full year, then each with a short one.
fn first_match(text: &str, formats: &[&str]) -> Option<Date> {
    let parse = |format: &str| {
        Date::strptime(format, text).ok().filter(|date| (1900..3000).contains(&date.year()))
    };
    let short_years = formats.iter().filter_map(|format| format.strip_suffix("%Y"));
    (formats.iter().find_map(|format| parse(format)))
        .or_else(|| short_years.into_iter().find_map(|start| parse(&format!("{start}%y"))))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn plain_dates_have_one_reading() {
        let day = Some(date(2024, 2, 1));
        for text in [
            "2024-02-01",
            "2024/2/1",
            "20240201",
            "2024-02-01 00:00:00",
            "2024-02-01T00:00:00Z",
            "01.02.2024",
            "1 Feb 2024",
            "01-Feb-24",
            "February 1, 2024",
        ] {
            assert_eq!(read(text), Some(Readings { day_first: day, month_first: day }), "{text}");
        }
    }

    #[test]
    fn slashes_can_be_read_both_ways() {
        let both = read("1/2/24").unwrap();
        assert_eq!(both.day_first, Some(date(2024, 2, 1)));
        assert_eq!(both.month_first, Some(date(2024, 1, 2)));
        assert_eq!(read("6/19/2021").unwrap().day_first, None);
    }

    #[test]
    fn other_text_is_no_date() {
        for text in ["crane", "1234", "2024-02-30", ""] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
