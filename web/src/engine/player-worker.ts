import { playerServices } from "./playing";
import { Runner } from "./runner";
import { serve } from "./worker";

serve(() => playerServices(new Runner()));
