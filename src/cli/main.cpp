#include "cli/run.h"

int main(int argc, char** argv) { return preroll::cli::run(argc, argv); }
