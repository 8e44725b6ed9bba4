import { EarthmarkClient } from "../client/client.ts";

const { model } = await new EarthmarkClient({ url: new URL(".", location.href).href }).health();
document.querySelector("main")?.append(`Earthmark is running with the model ${model}.`);
