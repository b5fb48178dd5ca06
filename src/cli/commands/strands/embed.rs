use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::{note, say};
use crate::cli::progress;
use crate::games::strands::SHORTEST;
use crate::services::model::{Model, ModelError, Reranker, Retry};
use crate::support::phrases;
use crate::words::english;

/// So many are saved at a time, and are all that an interruption can lose.
const BATCH: usize = 2000;

#[derive(Debug, Args)]
pub struct ModelOptions {
    /// A folder with the model's config.json, tokenizer.json and model.safetensors, and the reranker's in its folder `reranker` [default: download them]
    #[arg(long, value_name = "DIR", env = "PLOTLE_MODEL_DIR")]
    model_dir: Option<PathBuf>,

    /// Do without the larger model (271 MB), which chooses among the best few solutions
    #[arg(long)]
    no_reranker: bool,
}

impl ModelOptions {
    fn open(&self) -> Result<Model, ModelError> {
        Model::open(self.model_dir.clone(), &mut download_bar())
    }

    pub fn open_if_possible(&self) -> Outcome<Option<Model>> {
        self.forgiving(self.open().map(Some))
    }

    /// With a folder named, nothing is downloaded.
    pub fn reranker_if_possible(&self, retry: Retry) -> Outcome<Option<Reranker>> {
        self.forgiving(match &self.model_dir {
            _ if self.no_reranker => Ok(None),
            Some(folder) => Reranker::at_hand(Some(folder)),
            None => Reranker::fetch(retry, &mut download_bar()).map(Some),
        })
    }

    /// Only a folder that the user named must be usable.
    fn forgiving<T>(&self, opened: Result<Option<T>, ModelError>) -> Outcome<Option<T>> {
        match opened {
            Err(error) if self.model_dir.is_some() => Err(Failure::wrong_call(error)),
            opened => Ok(opened.inspect_err(|error| tracing::warn!("{error}")).unwrap_or_default()),
        }
    }
}

fn download_bar() -> impl FnMut(&str, u64, Option<u64>) {
    let mut bar = None;
    move |name, done, total| {
        let bar = bar.get_or_insert_with(|| {
            let size =
                total.map(|bytes| format!(" ({} MB)", bytes / 1_000_000)).unwrap_or_default();
            note!("Downloading {name}{size}, once.");
            progress::bar_of_bytes(total.unwrap_or(0))
        });
        bar.set_position(done);
    }
}

/// Fetch the models and work out the meanings of common words ahead of time, so that solving is quicker
///
/// It can be interrupted, and goes on from where it was. Solving adds any other word that it meets.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  plotle strands embed
  plotle strands embed --reload    start afresh")]
pub struct Embed {
    /// Empty the cache first
    #[arg(long)]
    reload: bool,

    /// How many of the commonest words
    #[arg(long, value_name = "N", default_value_t = 40_000)]
    count: usize,

    #[command(flatten)]
    model: ModelOptions,
}

impl Embed {
    pub fn run(self) -> Outcome {
        let mut model = self.model.open().map_err(Failure::failed)?;
        // It needs no cache, but the first puzzle should not have to wait for its download.
        self.model.reranker_if_possible(Retry::Always)?;
        if self.reload {
            model.cache().clear().map_err(Failure::failed)?;
        }
        let mut words: Vec<_> =
            english::all().filter(|word| word.text.len() >= SHORTEST - 1).collect();
        words.sort_by(|a, b| b.frequency().total_cmp(&a.frequency()));
        let words: Vec<_> = words.iter().take(self.count).map(|word| word.text).collect();
        let bar = progress::bar(words.len()).with_message("words");
        for batch in words.chunks(BATCH) {
            model.cache().look_for_new_files();
            model.learn(batch).map_err(Failure::failed)?;
            model.cache().fault.take().map_or(Ok(()), |fault| Err(Failure::failed(fault)))?;
            bar.inc(batch.len() as u64);
        }
        drop(bar);
        let (count, cache) = (phrases::count(words.len(), "word", "words"), model.cache());
        say(format!(
            "The cache has the {count} that are commonest. It takes {} MB in {}",
            cache.bytes().div_ceil(1_000_000),
            cache.folder.display()
        ))
    }
}
