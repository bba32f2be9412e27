openapi: 3.1.0
info:
  title: Spectroface
  version: "1"
  description: |
    The API of `spectroface serve`. The routes tagged CompreFace follow that product's REST API.
    `x-role` is the least role of key that a route needs: kiosk, client or admin.
    Times are in the site's zone. A body may have 64 kB unless its route says otherwise.
security: [{key: []}]
paths:
  /api/v1/recognition/subjects:
    get:
      summary: List everybody's name
      tags: [CompreFace]
      x-role: client
      responses:
        "200":
          description: In order of enrolment
          content:
            application/json:
              schema: {type: object, required: [subjects], properties: {subjects: {type: array, items: {type: string}}}}
        default: &error {$ref: "#/components/responses/Error"}
    post:
      summary: Add a person who has no photo yet
      tags: [CompreFace]
      x-role: client
      requestBody: {$ref: "#/components/requestBodies/Subject"}
      responses: {"201": {$ref: "#/components/responses/Subject"}, default: *error}
    delete:
      summary: Erase everybody, with their visits
      tags: [CompreFace]
      x-role: client
      responses: {"200": {$ref: "#/components/responses/Deleted"}, default: *error}
  /api/v1/recognition/subjects/{subject}:
    parameters:
      - {name: subject, in: path, required: true, schema: {type: string}}
      - &id {name: id, in: query, description: The site's own id. It tells namesakes apart., schema: {type: string}}
    put:
      summary: Rename a person. A name that is taken merges the two, unless both have an id.
      tags: [CompreFace]
      x-role: client
      requestBody: {$ref: "#/components/requestBodies/Subject"}
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema: {type: object, required: [updated], properties: {updated: {type: boolean}}}
        default: *error
    delete:
      summary: Erase a person, with their visits
      tags: [CompreFace]
      x-role: client
      responses: {"200": {$ref: "#/components/responses/Subject"}, default: *error}
  /api/v1/recognition/faces:
    parameters: [{name: subject, in: query, schema: {type: string}}, *id]
    get:
      summary: List the photos of a person, or of everybody
      tags: [CompreFace]
      x-role: client
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - {name: size, in: query, schema: {type: integer, minimum: 1, default: 20}}
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema:
                type: object
                required: [faces, page_number, page_size, total_pages, total_elements]
                properties:
                  faces: &examples {type: array, items: {$ref: "#/components/schemas/Example"}}
                  page_number: {type: integer}
                  page_size: {type: integer}
                  total_pages: {type: integer}
                  total_elements: {type: integer}
        default: *error
    post:
      summary: Enrol a photo of the subject, who is added if need be
      tags: [CompreFace]
      x-role: client
      parameters:
        - &lookalikes
          name: allow_lookalikes
          in: query
          description: Enrol a face that seems to be somebody else's. Without it the answer is 409.
          schema: {type: boolean, default: false}
      requestBody: &photo {$ref: "#/components/requestBodies/Photo"}
      responses: {"201": {$ref: "#/components/responses/Example"}, default: *error}
    delete:
      summary: Erase the photos of a person, or of everybody. The people stay.
      tags: [CompreFace]
      x-role: client
      responses: {"200": {$ref: "#/components/responses/Deleted"}, default: *error}
  /api/v1/recognition/faces/delete:
    post:
      summary: Erase the listed photos
      tags: [CompreFace]
      x-role: client
      requestBody:
        content: {application/json: {schema: {type: array, items: {type: string, format: uuid}}}}
      responses:
        "200": {description: Those that existed, content: {application/json: {schema: *examples}}}
        default: *error
  /api/v1/recognition/faces/{image_id}:
    parameters: [&image_id {name: image_id, in: path, required: true, schema: {type: string, format: uuid}}]
    delete:
      summary: Erase one photo. Its person stays.
      tags: [CompreFace]
      x-role: client
      responses: {"200": {$ref: "#/components/responses/Example"}, default: *error}
  /api/v1/recognition/faces/{image_id}/img:
    parameters: [*image_id]
    get:
      summary: The face that was stored for a photo
      tags: [CompreFace]
      x-role: client
      responses: &picture {"200": {description: A small grey picture, content: {image/jpeg: {}}}, default: *error}
  /api/v1/static/{key}/images/{image_id}:
    parameters: [{name: key, in: path, required: true, schema: {type: string}}, *image_id]
    get:
      summary: The same, with the key in the path
      tags: [CompreFace]
      x-role: client
      security: []
      responses: *picture
  /api/v1/recognition/faces/{image_id}/verify:
    parameters: [*image_id]
    post:
      summary: Compare each face with the person whose photo this is
      tags: [CompreFace]
      x-role: client
      parameters: &finding
        - {name: limit, in: query, description: The most faces to report. 0 is all., schema: {type: integer}}
        - {name: face_plugins, in: query, description: Any other is refused., schema: {enum: ["", landmarks]}}
        - {name: status, in: query, description: Add timings and versions, schema: {type: boolean}}
        - {name: det_prob_threshold, in: query, description: Ignored, schema: {type: number}}
        - {name: prediction_count, in: query, description: Ignored, schema: {type: integer}}
      requestBody: *photo
      responses: &faces
        "200":
          description: The faces, largest first. With none the answer is 400, with the code 28.
          content:
            application/json:
              schema:
                type: object
                required: [result]
                properties:
                  result: &face_list {type: array, items: {$ref: "#/components/schemas/Face"}}
                  plugins_versions: &texts {type: object, additionalProperties: {type: string}}
        default: *error
  /api/v1/recognition/recognize:
    post: {summary: Name each face, tags: [CompreFace], x-role: client, parameters: *finding, requestBody: *photo, responses: *faces}
  /api/v1/detection/detect:
    post: {summary: Find the faces, tags: [CompreFace], x-role: client, parameters: *finding, requestBody: *photo, responses: *faces}
  /api/v1/verification/verify:
    post:
      summary: Compare each face of the target with the source's one face
      tags: [CompreFace]
      x-role: client
      parameters: *finding
      requestBody:
        description: At most 40 MB
        content:
          multipart/form-data:
            schema:
              type: object
              properties: {source_image: &file {type: string, format: binary}, target_image: *file}
          application/json:
            schema:
              type: object
              properties: {source_image: &base64 {type: string, contentEncoding: base64}, target_image: *base64}
      responses:
        "200":
          description: One result
          content:
            application/json:
              schema:
                type: object
                required: [result]
                properties:
                  result:
                    type: array
                    items:
                      type: object
                      required: [source_image_face, face_matches]
                      properties:
                        source_image_face: {$ref: "#/components/schemas/Face"}
                        face_matches: *face_list
                        plugins_versions: *texts
        default: *error

  /api/v1/identify:
    post:
      summary: Answer for each face as `spectroface identify --format jsonl` does
      x-role: client
      requestBody: *photo
      responses:
        "200":
          description: The faces, largest first
          content:
            application/json:
              schema: {type: object, required: [faces], properties: {faces: {type: array, items: {$ref: "#/components/schemas/Answer"}}}}
        default: *error
  /api/v1/frames:
    post:
      summary: Take a camera's next frame, and record the visits in it
      description: |
        Send about ten a second, of at most 4 MB each. A face has a name only once its visit is
        stored. After ten refusals in a minute, a door gets 429 for the rest of that minute.
      x-role: kiosk
      parameters:
        - {name: door, in: query, description: The default is the key's label. A kiosk's key has no choice., schema: {type: string}}
        - {name: stream, in: query, description: Tells apart cameras that share a key and door, schema: {type: string}}
        - {name: last, in: query, description: End the visits after this frame. Ten silent seconds do so too., schema: {type: boolean}}
      requestBody: *photo
      responses:
        "200":
          description: The faces in this frame
          content:
            application/json:
              schema:
                type: object
                required: [door, time, faces]
                properties:
                  door: {type: string}
                  time: {type: string, format: date-time, description: Now in the site's zone}
                  faces: {type: array, items: {$ref: "#/components/schemas/SeenFace"}}
        default: *error
  /api/v1/events:
    get:
      summary: Follow the arrivals and leaves at this server's doors
      x-role: client
      responses:
        "200": {description: Server-sent events. The data of each is an Event., content: {text/event-stream: {}}}
        default: *error

  /api/v1/people:
    get:
      summary: List everybody
      x-role: client
      responses:
        "200":
          description: In order of enrolment
          content:
            application/json:
              schema: {type: object, required: [people], properties: {people: {type: array, items: {$ref: "#/components/schemas/Person"}}}}
        default: *error
    post:
      summary: Add a person. A namesake needs an id.
      x-role: client
      requestBody: {$ref: "#/components/requestBodies/Person"}
      responses: {"201": &person {$ref: "#/components/responses/Person"}, default: *error}
  /api/v1/people/{person}:
    parameters: [&person_number {name: person, in: path, required: true, schema: {type: integer}}]
    get: {summary: Describe a person, x-role: client, responses: {"200": *person, default: *error}}
    patch:
      summary: Change the fields that are given
      x-role: client
      requestBody: {$ref: "#/components/requestBodies/Person"}
      responses: {"200": *person, default: *error}
    delete:
      summary: Erase a person, with their visits
      x-role: client
      responses: &done {"200": {$ref: "#/components/responses/Done"}, default: *error}
  /api/v1/people/{person}/photos:
    parameters: [*person_number]
    post:
      summary: Enrol a photo
      x-role: client
      parameters: [*lookalikes]
      requestBody: *photo
      responses:
        "201":
          description: Its number, and anything to check about it
          content: {application/json: {schema: {type: object, required: [photo], properties: {photo: {type: integer}, warning: {type: [string, "null"]}}}}}
        default: *error
  /api/v1/photos/{photo}:
    parameters: [{name: photo, in: path, required: true, schema: {type: integer}}]
    get: {summary: The face that was stored for a photo, x-role: client, responses: *picture}
    delete: {summary: Erase a photo. Its person stays., x-role: client, responses: *done}
  /api/v1/roster:
    post:
      summary: Enrol from a roster and photos, as `spectroface enroll` does
      x-role: admin
      parameters:
        - {name: dry_run, in: query, schema: {type: boolean}}
        - {name: sync, in: query, description: Remove whoever is not listed unless a row fails, schema: {type: boolean}}
        - {name: confirm_removals, in: query, description: How many may be removed if they are many, schema: {type: integer}}
        - {name: numbered, in: query, schema: {type: boolean}}
        - *lookalikes
        - {name: encoding, in: query, schema: {type: string}}
        - {name: id_column, in: query, schema: {type: string}}
        - {name: name_column, in: query, schema: {type: string}}
        - {name: first_column, in: query, schema: {type: string}}
        - {name: middle_column, in: query, schema: {type: string}}
        - {name: last_column, in: query, schema: {type: string}}
        - {name: photo_column, in: query, schema: {type: string}}
      requestBody:
        description: At most 256 MB in 20,000 files. A file's name may start with its person's folder.
        content:
          multipart/form-data:
            schema: {type: object, properties: {file: {type: array, items: *file}}}
      responses:
        "200":
          description: What changed, or would
          content:
            application/json:
              schema:
                type: object
                required: [changes, columns, unlisted_photos, spared]
                properties:
                  changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
                  columns: *texts
                  unlisted_photos: {type: integer}
                  spared: {type: integer, description: People who are not listed and yet were kept}
        default: *error

  /api/v1/refusals:
    get:
      summary: List this server's recent visits that got no name
      x-role: admin
      responses:
        "200":
          description: The latest first
          content:
            application/json:
              schema:
                type: object
                required: [refusals, keep_seconds]
                properties:
                  refusals: {type: array, items: {$ref: "#/components/schemas/Refusal"}}
                  keep_seconds: {type: integer}
        default: *error
  /api/v1/refusals/{refusal}:
    parameters: [&refusal {name: refusal, in: path, required: true, schema: {type: integer}}]
    delete: {summary: Forget a refusal, x-role: admin, responses: *done}
  /api/v1/refusals/{refusal}/picture:
    parameters: [*refusal]
    get: {summary: The face that was refused, x-role: admin, responses: *picture}
  /api/v1/refusals/{refusal}/person:
    parameters: [*refusal]
    post:
      summary: Say who it was. That records their visit and enrols the face.
      x-role: admin
      requestBody:
        content: {application/json: {schema: {type: object, required: [person], properties: {person: {type: integer}}}}}
      responses:
        "200":
          description: The new photo's number, or why the face was not enrolled
          content:
            application/json:
              schema:
                type: object
                required: [photo, error, warning]
                properties:
                  photo: &number_or_null {type: [integer, "null"]}
                  error: &text_or_null {type: [string, "null"]}
                  warning: {type: [string, "null"], description: Why the photo may be somebody else's}
        default: *error

  /api/v1/attendance:
    parameters: &range
      - {name: from, in: query, schema: {type: string, format: date}}
      - {name: to, in: query, schema: {type: string, format: date}}
      - {name: person, in: query, schema: {type: integer}}
    get:
      summary: Report hours, as `spectroface attendance` does
      x-role: client
      parameters:
        - {name: by, in: query, schema: {enum: [day, month]}}
        - {name: format, in: query, schema: {enum: [json, csv]}}
      responses:
        "200":
          description: At most 500,000 lines
          content:
            text/csv: {}
            application/json:
              schema: {type: object, required: [attendance], properties: {attendance: {type: array, items: {$ref: "#/components/schemas/Attendance"}}}}
        default: *error
  /api/v1/visits:
    parameters: *range
    get:
      summary: List visits and corrections
      x-role: client
      responses:
        "200":
          description: The earliest first
          content:
            application/json:
              schema: {type: object, required: [visits], properties: {visits: {type: array, items: {$ref: "#/components/schemas/Visit"}}}}
        default: *error
  /api/v1/corrections:
    post:
      summary: Replace a person's times on one day. Without times, they were absent.
      x-role: admin
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [person, day]
              properties:
                person: {type: integer}
                day: {type: string, format: date}
                first: {type: string, examples: ["08:30"]}
                last: {type: string, description: An earlier time is on the next day.}
                note: {type: string, description: The key's number is added to it.}
      responses: {"201": {$ref: "#/components/responses/Done"}, default: *error}
  /api/v1/site:
    get:
      summary: The site's settings
      x-role: client
      responses: &site_answer
        "200": {description: Those in force, content: &site {application/json: {schema: {$ref: "#/components/schemas/Site"}}}}
        default: *error
    put: {summary: Set them all, x-role: admin, requestBody: {content: *site}, responses: *site_answer}

  /api/v1/keys:
    get:
      summary: List the keys
      x-role: admin
      responses:
        "200":
          description: The oldest first
          content:
            application/json:
              schema: {type: object, required: [keys], properties: {keys: {type: array, items: {$ref: "#/components/schemas/Key"}}}}
        default: *error
    post:
      summary: Add a key
      x-role: admin
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [role], properties: {role: &role {enum: [admin, client, kiosk]}, label: {type: string}}}
      responses: &new_key
        "201": {description: The only answer with `key`, content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}
        default: *error
  /api/v1/keys/{number}:
    parameters: [{name: number, in: path, required: true, schema: {type: integer}}]
    delete: {summary: Revoke a key, x-role: admin, responses: *done}
  /api/v1/sign-in:
    post:
      summary: Trade the code in the server's link, sent as x-api-key, for an administrator's key
      x-role: admin
      responses: *new_key

  /api/v1/status:
    get:
      summary: What needs attention
      x-role: client
      responses:
        "200": {description: Of this server, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: *error
  /api/v1/openapi.yaml:
    get:
      summary: This file
      x-role: client
      responses: {"200": {description: OpenAPI 3.1, content: {application/yaml: {}}}, default: *error}
  /metrics:
    get:
      summary: Counts since this server started
      x-role: client
      responses: {"200": {description: In Prometheus's text format, content: {text/plain: {}}}, default: *error}
  /health:
    get:
      summary: Whether the gallery can be read and searched
      security: []
      responses:
        "200":
          description: It can
          content: &health
            application/json:
              schema: {type: object, required: [status], properties: {status: {enum: [ok, unavailable]}, message: {type: string}}}
        "503": {description: It cannot, content: *health}

webhooks:
  event:
    post:
      summary: What --webhook gets. It is tried three times, until the answer is 2xx.
      security: []
      parameters:
        - name: X-Spectroface-Signature
          in: header
          description: '"sha256=" and the HMAC of the body in hexadecimal, if SPECTROFACE_WEBHOOK_SECRET is set'
          schema: {type: string}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Event"}}}}
      responses: {"200": {description: Received}}

components:
  securitySchemes:
    key: {type: apiKey, in: header, name: x-api-key}
  requestBodies:
    Photo:
      description: At most 20 MB
      content:
        multipart/form-data: {schema: {type: object, properties: {file: *file}}}
        application/json: {schema: {type: object, properties: {file: *base64}}}
        image/*: {}
    Subject:
      content:
        application/json:
          schema: &subject {type: object, required: [subject], properties: {subject: {type: string}, id: {type: string}}}
    Person:
      content:
        application/json:
          schema: {type: object, properties: {name: {type: string}, id: *text_or_null, consent: {type: boolean}}}
  responses:
    Error:
      description: |
        400 or 409: the request is wrong. 401: no valid key. 403: the wrong role, or another site's
        page. 404: no such thing. 413: too large. 429: wait a minute. 503: the gallery is away.
      content:
        application/json:
          schema:
            type: object
            required: [message, code]
            properties:
              message: {type: string}
              code: {type: integer, description: "As in CompreFace: 21 a bad image, 28 no usable face, 31 several faces"}
    Done: {description: Done, content: {application/json: {schema: {type: object, properties: {}}}}}
    Subject: {description: The name as it is stored, content: {application/json: {schema: *subject}}}
    Example: {description: The photo, content: {application/json: {schema: {$ref: "#/components/schemas/Example"}}}}
    Person: {description: The person, content: {application/json: {schema: {$ref: "#/components/schemas/Person"}}}}
    Deleted:
      description: How many
      content: {application/json: {schema: {type: object, required: [deleted], properties: {deleted: {type: integer}}}}}
  schemas:
    Example:
      type: object
      required: [image_id, subject, id]
      properties: {image_id: {type: string, format: uuid}, subject: {type: string}, id: *text_or_null}
    Face:
      type: object
      required: [box]
      properties:
        box:
          type: object
          required: [probability, x_min, y_min, x_max, y_max]
          properties: {probability: {type: number}, x_min: {type: integer}, y_min: {type: integer}, x_max: {type: integer}, y_max: {type: integer}}
        landmarks: {type: array, description: Five with the network's detector and else none, items: {type: array, items: {type: integer}}}
        execution_time: {type: object, description: Milliseconds, additionalProperties: {type: number}}
        subjects:
          description: From recognize. Empty for a stranger.
          type: array
          maxItems: 1
          items:
            type: object
            required: [subject, similarity, id]
            properties: {subject: {type: string}, similarity: {type: number, minimum: 0.5, maximum: 1}, id: *text_or_null}
        similarity: {type: number, description: From verify. For a match 1 minus the stranger rate and else under 0.5., minimum: 0, maximum: 1}
        match: {type: boolean}
        subject: {type: string}
    Answer:
      type: object
      required: [status, name, id, box, candidates]
      properties:
        file: *text_or_null
        status: {enum: [match, unknown, nearest]}
        name: *text_or_null
        id: *text_or_null
        score: &real_or_null {type: [number, "null"]}
        stranger_rate: *real_or_null
        box: &box {type: array, description: "x, y, width and height", items: {type: integer}, minItems: 4, maxItems: 4}
        candidates: {type: array, items: {type: object, properties: {name: {type: string}, id: *text_or_null, score: {type: number}}}}
        contested: {type: boolean}
        reason: *text_or_null
    SeenFace:
      type: object
      required: [box, state, advice, live, person, name, id, time]
      properties:
        box: *box
        state: {enum: [checking, named, unknown, spoof]}
        advice: {enum: [none, come_closer, more_light, hold_still, uncover_face]}
        live: &live {type: [boolean, "null"], description: Null where it could not be checked}
        person: *number_or_null
        name: *text_or_null
        id: *text_or_null
        time: &time_or_null {type: [string, "null"], format: date-time}
    Event:
      description: A line of `spectroface watch --format jsonl`, with its door
      type: object
      required: [time, event, door, status, name, id, live]
      properties:
        time: &time {type: string, format: date-time}
        event: {enum: [arrive, leave]}
        door: {type: string}
        status: {enum: [match, unknown, spoof]}
        name: *text_or_null
        id: *text_or_null
        live: *live
        advice: *text_or_null
        person: *number_or_null
        visit: {type: integer, description: Counted for each camera}
        frame: {type: integer}
        seconds: {type: number}
        duration: *real_or_null
        score: *real_or_null
        stranger_rate: *real_or_null
        box: *box
    Person:
      type: object
      required: [person, name, id, consent, photos]
      properties:
        person: {type: integer, description: Their lasting number}
        name: {type: string}
        id: *text_or_null
        consent: *time_or_null
        photos: {type: array, items: {type: integer}}
    Change:
      type: object
      required: [status, name, id, person, file, error]
      properties:
        status: {enum: [enrolled, unchanged, renamed, removed, refused, no_face, error]}
        name: *text_or_null
        id: *text_or_null
        old_name: *text_or_null
        person: *number_or_null
        file: *text_or_null
        error: *text_or_null
        warning: *text_or_null
    Refusal:
      type: object
      required: [refusal, time, door, reason, picture, candidates]
      properties:
        refusal: {type: integer}
        time: *time
        door: {type: string}
        reason: {enum: [unknown, spoof, come_closer, more_light, hold_still, uncover_face]}
        picture: {type: boolean}
        candidates:
          type: array
          items: {type: object, properties: {person: {type: integer}, name: {type: string}, id: *text_or_null, photo: {type: integer}}}
    Attendance:
      type: object
      required: [person, id, name, first, last, seconds, hours, visits, corrected]
      properties:
        day: {type: string, format: date}
        month: {type: string}
        person: {type: integer}
        id: *text_or_null
        name: {type: string}
        first: *time_or_null
        last: *time_or_null
        seconds: *number_or_null
        hours: *real_or_null
        visits: {type: integer}
        corrected: {type: [boolean, integer], description: For a month it counts days.}
        note: *text_or_null
        seen_first: *time_or_null
        seen_last: *time_or_null
        present: {type: integer}
        absent: {type: integer}
        seen_once: {type: integer, description: A month's uncorrected days with only one visit}
    Visit:
      type: object
      required: [person, kind, first, last, door, note, made]
      properties:
        person: {type: integer}
        kind: {enum: [seen, corrected, absent]}
        first: *time
        last: *time
        door: *text_or_null
        note: *text_or_null
        made: *time_or_null
    Site:
      type: object
      required: [zone, day_start, night_shift, keep_days]
      properties:
        zone: {type: string, description: Empty for the server's own, examples: [Europe/Paris]}
        day_start: {type: integer, minimum: 0, maximum: 23}
        night_shift: {type: integer, minimum: 0, maximum: 23}
        keep_days: {type: integer, minimum: 0, maximum: 36500}
    Key:
      type: object
      required: [number, role, label, created]
      properties: {number: {type: integer}, role: *role, label: *text_or_null, created: *time, key: {type: string}}
    Status:
      type: object
      required: [version, method, today, refusals, liveness_gap, cameras]
      properties:
        version: {type: string}
        method: {type: string}
        today: {type: string, format: date}
        refusals: {type: integer}
        liveness_gap: {type: [string, "null"], description: Why a print or a screen would pass}
        cameras:
          type: array
          items: {type: object, properties: {door: {type: string}, working: {type: boolean}, message: *text_or_null}}
