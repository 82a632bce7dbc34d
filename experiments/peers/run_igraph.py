"""igraph's ncol reader, and with OUT its writer too: EDGES [OUT]"""

import sys

from common import print_report, timed
from igraph import Graph

with timed():
    graph = Graph.Read_Ncol(sys.argv[1], weights=False, directed=False)
    for out in sys.argv[2:]:
        graph.write_ncol(out, weights=None)
print_report()
