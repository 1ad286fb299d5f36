# shellcheck shell=bash
# Source this from the project's root to set PARAPARA_CORPUS.
# Other people's files, which are no part of the project. The tests and benchmarks that read them skip without this.
if [ -z "${PARAPARA_CORPUS:-}" ] && [ -d ../shared/corpus ]; then
  PARAPARA_CORPUS=$(cd ../shared/corpus && pwd)
  export PARAPARA_CORPUS
fi
