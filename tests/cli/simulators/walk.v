// Walks a packet between every pair of nodes, and prints the nodes and the class of each hop.
module walk;
  reg [31:0] node, source, destination, hops;
  wire [31:0] port;
  wire channel;
  integer stride[1:256];
  `ROUTE route(.node(node), .source(source), .destination(destination), .hops(hops), .port(port), .channel(channel));
  initial begin
    `include "strides.vh"
    for (source = 0; source < `NODES; source = source + 1)
      for (destination = 0; destination < `NODES; destination = destination + 1) begin
        node = source;
        hops = 0;
        #1;
        while (port != 0 && hops < `NODES) begin
          $display("%0d %0d %0d", node, (node + `NODES + stride[port]) % `NODES, channel);
          node = (node + `NODES + stride[port]) % `NODES;
          hops = hops + 1;
          #1;
        end
      end
  end
endmodule
