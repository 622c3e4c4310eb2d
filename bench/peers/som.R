# Times kohonen's default training on a matrix's rows, scaled to length 1, and measures its errors as the API does.
library(kohonen)

arguments <- commandArgs(trailingOnly = TRUE)
rows <- as.matrix(read.csv(arguments[1], header = FALSE))
rows <- rows / sqrt(rowSums(rows^2))
side <- as.integer(arguments[2])

runs <- sapply(seq_len(as.integer(arguments[3])), function(seed) {
  set.seed(seed)
  seconds <- system.time(map <- som(rows, grid = somgrid(side, side, "rectangular")))[["elapsed"]]
  codebook <- map$codes[[1]]
  squared <- outer(rowSums(rows^2), rowSums(codebook^2), "+") - 2 * rows %*% t(codebook)
  nearest <- t(apply(squared, 1, order))
  apart <- apply(abs(map$grid$pts[nearest[, 1], ] - map$grid$pts[nearest[, 2], ]), 1, max)
  c(
    ms = 1000 * seconds,
    quantizationError = mean(sqrt(pmax(0, apply(squared, 1, min)))),
    topographicError = mean(apart > 1.01)
  )
})
cat(jsonlite::toJSON(as.data.frame(t(runs)), digits = NA))
