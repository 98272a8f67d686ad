// Stands in for the simulator: walks a packet between every pair of nodes, and prints the nodes and
// the class of each hop. The arguments are the routing function, the number of nodes and the offsets.
#include <cstdio>
#include <cstdlib>

#include "routefunc.hpp"

int gNodes;
std::map<std::string, tRoutingFunction> gRoutingFunctionMap;

int main(int count, char **arguments) {
  const tRoutingFunction route = gRoutingFunctionMap.at(std::string(arguments[1]) + "_anynet");
  gNodes = std::atoi(arguments[2]);
  std::vector<Router> routers(gNodes);
  for (int node = 0; node < gNodes; ++node) {
    routers[node] = {node, {{nullptr}}};
    for (int index = 3; index < count; ++index) {
      routers[node].channels.push_back({&routers[(node + std::atoi(arguments[index])) % gNodes]});
    }
  }
  for (int pair = 0; pair < gNodes * gNodes; ++pair) {
    const Flit flit = {Flit::ANY_TYPE, pair / gNodes, pair % gNodes};
    const Router *router = &routers[flit.src];
    for (int hops = 0; hops < gNodes; ++hops) {
      OutputSet outputs;
      route(router, &flit, 0, &outputs, false);
      const Router *next = router->channels.at(outputs.port).sink;
      if (!next) break;
      std::printf("%d %d %d\n", router->id, next->id, outputs.last == outputs.first + 1 ? outputs.first / 2 : -1);
      router = next;
    }
  }
}
