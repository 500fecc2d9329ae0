import { services } from "./services";
import { serve } from "./worker";

serve(services);
