// Starts the API explorer. Its online validator is off, as pages ask no other host for anything.
"use strict";

SwaggerUIBundle({ dom_id: "#api", url: document.getElementById("api").dataset.schema, validatorUrl: null, deepLinking: true });
