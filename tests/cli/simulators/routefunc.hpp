// The few names of the simulator that the export uses.
#pragma once
#include <map>
#include <string>
#include <vector>

struct Router;
struct Channel {
  const Router *sink;
  const Router *GetSink() const { return sink; }
};
struct Router {
  int id;
  std::vector<Channel> channels;
  int GetID() const { return id; }
  int NumOutputs() const { return channels.size(); }
  const Channel *GetOutputChannel(int port) const { return &channels[port]; }
};
struct Flit {
  enum { READ_REQUEST, READ_REPLY, WRITE_REQUEST, WRITE_REPLY, ANY_TYPE } type;
  int src, dest;
};
struct OutputSet {
  int port, first, last;
  void Clear() {}
  void AddRange(int output, int from, int to) { *this = {output, from, to}; }
};

typedef void (*tRoutingFunction)(const Router *, const Flit *, int, OutputSet *, bool);
extern std::map<std::string, tRoutingFunction> gRoutingFunctionMap;
extern int gNodes;
const int gNumVCs = 4, gReadReqBeginVC = 0, gReadReqEndVC = 0, gReadReplyBeginVC = 0, gReadReplyEndVC = 0,
          gWriteReqBeginVC = 0, gWriteReqEndVC = 0, gWriteReplyBeginVC = 0, gWriteReplyEndVC = 0;
