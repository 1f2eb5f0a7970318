@import Foundation;
#import <XCTest/XCTest.h>
