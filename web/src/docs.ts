import "swagger-ui-dist/swagger-ui.css";
import SwaggerUI from "swagger-ui-dist/swagger-ui-bundle.js";

// The validator badge would send the API's address to swagger.io.
SwaggerUI({ dom_id: "#root", url: "openapi.json", validatorUrl: null, deepLinking: true, defaultModelsExpandDepth: 0 });
