use super::Outcome;
use crate::doctor::Status;
use crate::phrases;
use crate::web::desk::Desk;
use crate::web::station::Station;

pub fn run(station: &Station, desk: &Desk) -> Outcome {
    desk.bulletin.update(|status| status.findings.clear());
    let mut failures = 0;
    station.site.examine(&desk.stop, &mut |finding| {
        failures += usize::from(finding.status == Status::Failed);
        desk.bulletin.update(|status| status.findings.push(finding));
    });
    Ok(match failures {
        0 => "No check failed.".into(),
        _ => format!("{} failed.", phrases::count(failures, "check", "checks")),
    })
}
