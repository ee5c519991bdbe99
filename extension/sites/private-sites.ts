/** Where Dwellmark records nothing unless the user says otherwise. No list is complete: see blocklist.ts. */

const list = (names: string): string[] => names.trim().split(/\s+/);

/** Each entry covers its subdomains. A path narrows it to that part of the site. */
export const BLOCKED_SITES: Record<string, string[]> = {
  webmail: list(`
    gmail.com outlook.com outlook.live.com outlook.office.com outlook.office365.com
    icloud.com app.fastmail.com app.hey.com app.tuta.com navigator.gmx.net navigator.gmx.com navigator.web.de
    e.mail.ru mailbox.org posteo.de superhuman.com mail.com`),
  chat: list(`
    web.whatsapp.com web.telegram.org messenger.com slack.com discord.com teams.microsoft.com
    teams.live.com messages.google.com voice.google.com meet.google.com app.element.io
    zulipchat.com app.zoom.us wx.qq.com
    facebook.com/messages instagram.com/direct linkedin.com/messaging x.com/messages x.com/i/chat
    reddit.com/message reddit.com/chat bsky.app/messages`),
  "AI chats": list(`
    chatgpt.com claude.ai gemini.google.com aistudio.google.com notebooklm.google.com copilot.microsoft.com
    copilot.com github.com/copilot perplexity.ai grok.com x.com/i/grok meta.ai poe.com character.ai pi.ai
    you.com phind.com duck.ai kimi.com doubao.com huggingface.co/chat openrouter.ai/chat kagi.com/assistant
    lumo.proton.me replika.com t3.chat manus.im genspark.ai venice.ai chatglm.cn tongyi.aliyun.com
    yuanbao.tencent.com bing.com/chat`),
  banking: list(`
    bank paypal.com venmo.com cash.app wise.com revolut.com monzo.com n26.com chime.com klarna.com
    dashboard.stripe.com coinbase.com binance.com kraken.com robinhood.com
    chase.com bankofamerica.com wellsfargo.com citi.com capitalone.com pnc.com truist.com ally.com usaa.com
    navyfederal.org americanexpress.com discover.com schwab.com fidelity.com vanguard.com etrade.com
    td.com rbc.com bmo.com cibc.com desjardins.com
    hsbc.com hsbc.co.uk barclays.co.uk natwest.com rbs.co.uk halifax-online.co.uk nationwide.co.uk
    santander.co.uk santander.com bancosantander.es bbva.es bbva.mx
    ing.nl ing.de ing.es ing.be abnamro.nl dkb.de comdirect.de sparkasse.de ubs.com postfinance.ch
    credit-agricole.fr societegenerale.fr sg.fr bnpparibas creditmutuel.fr labanquepostale.fr lcl.fr
    caisse-epargne.fr intesasanpaolo.com unicredit.it nordea.com itau.com.br bradesco.com.br
    anz.com anz.com.au nab.com.au westpac.com.au dbs.com.sg bank.in sbi mufg.jp smbc.co.jp icbc.com.cn
    ccb.com alipay.com
    regions.com 53.com key.com huntington.com mtb.com sofi.com marcus.com synchrony.com
    barclaycard.co.uk barclaycardus.com firstdirect.com tsb.co.uk halifax.co.uk virginmoney.com aib.ie
    tangerine.ca wealthsimple.com ml.com morganstanleyclientserv.com interactivebrokers.com
    empower.com tiaa.org creditkarma.com ynab.com turbotax.intuit.com qbo.intuit.com tax.service.gov.uk
    sa.www4.irs.gov elster.de impots.gouv.fr bunq.com kbc.be belfius.be seb.se dnb.no op.fi
    bb.com.br caixa.gov.br ocbc.com uob.com.sg asb.co.nz bnz.co.nz fnb.co.za absa.co.za`),
  "private documents": list(`
    docs.google.com drive.google.com calendar.google.com keep.google.com contacts.google.com sharepoint.com
    onedrive.live.com officeapps.live.com notion.so dropbox.com/home dropbox.com/preview app.box.com
    my.1password.com vault.bitwarden.com cloud.microsoft office.com app.notion.com atlassian.net
    overleaf.com/project overleaf.com/read trello.com app.asana.com linear.app app.clickup.com monday.com
    airtable.com coda.io/d quip.com paper.dropbox.com evernote.com/client 3.basecamp.com figma.com/design
    figma.com/board miro.com/app drive.proton.me docs.proton.me force.com my.salesforce.com service-now.com
    myworkday.com zendesk.com/agent bamboohr.com`),
  health: list(`
    myhealth.va.gov va.gov/my-health kaiserpermanente.org kp.org followmyhealth.com athenahealth.com
    healow.com myuhc.com aetna.com cigna.com anthem.com healthcare.gov medicare.gov zocdoc.com teladoc.com
    onemedical.com betterhelp.com questdiagnostics.com labcorp.com 23andme.com
    nhsapp.service.nhs.uk patientaccess.com systmonline.tpp-uk.com doctolib.fr doctolib.de ameli.fr
    monespacesante.fr 1177.se sundhed.dk helsenorge.no kanta.fi myrecord.ehealth.gov.au
    cvs.com caremark.com walgreens.com riteaid.com express-scripts.com optumrx.com goodrx.com boots.com
    superdrug.com docmorris.de chemistwarehouse.com.au shoppersdrugmart.ca pillpack.com apotea.se
    drogasil.com.br`),
};

/** First parts of a host name that mark a private service on anyone's domain, as in webmail.example.edu. */
export const BLOCKED_SUBDOMAINS = list(`
  mail webmail email owa roundcube zimbra chat mattermost patient patients
  secure login signin sso account accounts myaccount ib`);

/** Any part of a host name that fits one of these. A star stands for any characters. */
export const BLOCKED_NAME_PARTS = list(`
  *bank *banking* *banken bankof* banco* banca banque* sparkasse* volksbank* raiffeisen* *creditunion *fcu
  *buildingsociety *mychart* *patientportal* *pharmacy* *pharmacie* *farmacia* *apotheke *apotheek
  *apotek* apteka*`);

/** First parts of a path under which such services are installed on anyone's domain. */
export const BLOCKED_FOLDERS = list(`owa webmail roundcube mychart patientportal
  onlinebanking online-banking internetbanking netbanking ebanking`);

/** Publishers whose names the patterns above would catch. Their own accounts and mail stay blocked. */
export const PUBLIC_SITES = list(`
  worldbank.org *centralbank.* bankofengland.co.uk bankofcanada.ca bankofgreece.gr bundesbank.de riksbank.se
  norges-bank.no nationalbanken.dk banque-france.fr resbank.co.za bancomundial.org banquemondiale.org
  bancocentral.* banque-centrale.* bank.gov.ua bank.lv nationalbank.kz bankofalbania.org bankofbotswana.bw
  *foodbank.* drugbank.com ukbiobank.ac.uk pharmacytimes.com`);

/** Public hosts whose names merely begin with one of BLOCKED_SUBDOMAINS. */
export const PUBLIC_HOSTS = list(`patient.info mail.python.org mail.gnome.org mail.openjdk.org mail.kde.org`);

/** Where mailing lists keep their public archives, often on a host called "mail". */
export const PUBLIC_FOLDERS = list(`pipermail hyperkitty mailman/listinfo archives/list`);
