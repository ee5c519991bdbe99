import { expect, test } from "vitest";

import { isBlocked } from "../../extension/common/blocklist";

const settings = { blockedSites: ["Example.org/inbox", "diary.example"] };

test.each([
  "https://mail.google.com/mail/u/0/",
  "https://webmail2.university.example/",
  "https://APP.SLACK.COM./client",
  "https://www.facebook.com/messages/t/1",
  "https://secure.chase.com:8443/",
  "https://onlinebanking.town.example/",
  "https://hospital.example/MyChart/Visits",
  "https://example.org/inbox?page=2",
  "https://my.diary.example/",
  "not an address",
])("blocks %s", (url) => expect(isBlocked(url, settings)).toBe(true));

test.each([
  "https://en.wikipedia.org/wiki/Bank",
  "https://purchase.com/",
  "https://www.dailymail.co.uk/news",
  "https://blog.example/?from=mail.google.com",
  "https://www.facebook.com/messages-of-hope",
  "https://example.org/inbox-zero",
  "file:///notes/article.html",
])("allows %s", (url) => expect(isBlocked(url, settings)).toBe(false));
