// What the library says about a network.
import type { Reason } from "../reason";

export interface Network {
  signature: string;
  /** A disconnected network has no distances, and a large one has nothing but those. */
  figures: {
    n: string;
    steps: string[];
    directed: boolean;
    degree: string;
    lower_bound: string;
    diameter: string | null;
    mean_distance: string | null;
    link_load?: string | null;
    bisection_at_least?: string;
    bisection_at_most?: string;
    diameter_after_link_failure?: string | null;
    diameter_after_node_failure?: string | null;
    longest_step?: string;
    spectral_gap?: string;
  };
  /** The two ends of each link, if they are few enough to draw. */
  links: [number, number][] | null;
  reason: Reason;
}

/** The ends that are chosen so far, and the route between them if there is one. */
export interface Trip {
  from: string | null;
  to: string | null;
  route: { hops: string; steps: string[]; counts: string[]; path?: string[] } | null;
}
