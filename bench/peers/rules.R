# Times arules on a file of baskets, from its transactions in memory to the rules with their metrics.
suppressPackageStartupMessages(library(arules))

arguments <- commandArgs(trailingOnly = TRUE)
baskets <- as(strsplit(readLines(arguments[1]), " "), "transactions")
bounds <- list(support = as.numeric(arguments[2]), confidence = as.numeric(arguments[3]), minlen = 2, maxtime = 0)
mine <- function() suppressWarnings(apriori(baskets, parameter = bounds, control = list(verbose = FALSE)))

rules <- mine()
times <- replicate(9, system.time(mine())[["elapsed"]])
result <- list(ms = 1000 * median(times), rules = length(rules), counts = sum(as.numeric(quality(rules)$count)))
cat(jsonlite::toJSON(result, auto_unbox = TRUE, digits = NA))
