// A receiver's name where there is little room.

import { shortened } from "./play.js";

const NAME_LENGTH = 11; // A longer name loses its first word.

export const briefName = (name) => shortened(name.length > NAME_LENGTH ? name.replace(/^\S+ /, "") : name, NAME_LENGTH);
