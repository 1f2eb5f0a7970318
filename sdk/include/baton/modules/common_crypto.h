#import <CommonCrypto/CommonCrypto.h>
