//! The checks of the set-up.

use super::{Outcome, Summary};
use crate::engine::PlayError;
use crate::session::doctor::{Finding, Status};
use crate::support::phrases;
use crate::web::context::JobContext;
use crate::web::runner::JobRunner;
use crate::web::status::{Checked, Grade};
use crate::web::wording;

pub fn run(runner: &JobRunner, context: &JobContext) -> Outcome {
    context.status.update(|status| {
        (status.findings, status.checked) = (Vec::new(), Some(Checked::now()));
    });
    let mut statuses = Vec::new();
    runner.site.examine(&context.stop, &mut |finding| {
        statuses.push(finding.status);
        let fix = finding.fix.as_deref().and_then(wording::for_a_page);
        context.status.update(|status| status.findings.push(Finding { fix, ..finding }));
    });
    PlayError::heed(&context.stop)?;
    Ok(sum_up(&statuses))
}

fn sum_up(statuses: &[Status]) -> Summary {
    let count = |wanted, one, many| {
        let count = statuses.iter().filter(|&&status| status == wanted).count();
        (count > 0).then(|| phrases::count(count, one, many))
    };
    let counts = [
        count(Status::Failed, "check failed", "checks failed"),
        count(Status::Warning, "check gave a warning", "checks gave warnings"),
        count(Status::Skipped, "check was skipped", "checks were skipped"),
    ];
    let grade = match counts {
        [Some(_), ..] => Grade::Bad,
        [_, Some(_), _] => Grade::Warning,
        _ => Grade::Good,
    };
    let text = match Vec::from_iter(counts.into_iter().flatten()).join(", and ") {
        said if said.is_empty() => "Every check passed.".into(),
        said if grade == Grade::Good => format!("{said}, and the rest passed."),
        said => format!("{said}."),
    };
    Summary { grade, text }
}
