# Times glmnet for benchmarks/core.py. See outside_peers.py for the files that it reads and writes.
suppressMessages(library(glmnet))
args <- commandArgs(trailingOnly = TRUE)
folder <- args[1]
task <- args[2]
budget <- as.numeric(args[3])
numbers <- function(name) {
  path <- file.path(folder, name)
  readBin(path, "double", file.size(path) / 8)
}
y <- numbers("y")
X <- matrix(numbers("X"), nrow = length(y))
lambda <- numbers("lambda")
folds <- numbers("folds") + 1

run <- function() {
  if (task == "path") {
    glmnet(X, y, lambda = lambda)
  } else {
    cv.glmnet(X, y, lambda = lambda, foldid = folds)
  }
}
best <- Inf
spent <- 0
invisible(glmnet(X[1:20, 1:5], y[1:20]))  # loads the code, which is not to be timed
while (spent < budget) {
  started <- Sys.time()
  fit <- run()
  seconds <- as.numeric(Sys.time() - started, units = "secs")
  best <- min(best, seconds)
  spent <- spent + seconds
}
writeBin(c(best, if (task == "path") fit$dev.ratio else fit$cvm), file.path(folder, "result"))
