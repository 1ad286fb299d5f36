// This file keeps the pictures out of the module that users download.
module pictures
